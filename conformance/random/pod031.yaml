# The random pod of seed 31.
# for 67s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "16s", kubetick.io/hang-after: "7s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 1; exit 0"]
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, timeoutSeconds: 3}
    lifecycle: {preStop: {exec: {command: [sleep, "6"]}}}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 9; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, failureThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 1, failureThreshold: 2}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, successThreshold: 2}
  - name: third
    image: "third:1"
    command: [sh, -c, "sleep 11; exit 0"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 14, periodSeconds: 15, failureThreshold: 1}
