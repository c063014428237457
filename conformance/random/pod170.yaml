# The random pod of seed 170.
# for 70s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "2s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 7; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 14; exit 1"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 12, periodSeconds: 10}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 11, periodSeconds: 3, timeoutSeconds: 2, failureThreshold: 2}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 10, periodSeconds: 15, timeoutSeconds: 5, failureThreshold: 1}
    lifecycle: {postStart: {exec: {command: [sleep, "5"]}}}
