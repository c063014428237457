# The random pod of seed 189.
# for 47s
# at 3s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "27s", kubetick.io/exit-code: "2", kubetick.io/hang-after: "6s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 3; exit 0"]
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    lifecycle: {postStart: {exec: {command: [sleep, "3"]}}}
  - name: init-3
    image: "init-3:1"
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 5, failureThreshold: 1}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 7, periodSeconds: 2, failureThreshold: 6}
    lifecycle: {postStart: {exec: {command: [sleep, "10"]}}, preStop: {exec: {command: [sleep, "11"]}}}
  - name: second
    image: "second:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 1}
    lifecycle: {preStop: {exec: {command: [sleep, "13"]}}}
