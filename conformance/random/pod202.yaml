# The random pod of seed 202.
# for 58s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "23s", kubetick.io/exit-code: "1", kubetick.io/answer-after: "12s", kubetick.io/hang-after: "19s", kubetick.io/stop-after: "4s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 5; exit 0"]
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 6; exit 0"]
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 5, failureThreshold: 1}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7, failureThreshold: 1}
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 4}
    lifecycle: {preStop: {exec: {command: [sleep, "6"]}}}
