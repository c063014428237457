# The random pod of seed 216.
# for 66s
# at 20s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/start-after: "10s", kubetick.io/answer-after: "6s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 8; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 1}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 4, periodSeconds: 7, failureThreshold: 1}
    lifecycle: {postStart: {exec: {command: [sleep, "3"]}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 2, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 2, periodSeconds: 5, failureThreshold: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "8"]}}}
