# The random pod of seed 122.
# for 45s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "12s", kubetick.io/stop-after: "6s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 5; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 2; exit 0"]
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    lifecycle: {preStop: {exec: {command: [sleep, "10"]}}}
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 8, terminationGracePeriodSeconds: 10}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, timeoutSeconds: 3}
    lifecycle: {postStart: {exec: {command: [sleep, "4"]}}}
  - name: second
    image: "second:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7, failureThreshold: 4}
