# The random pod of seed 175.
# for 59s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "7s", kubetick.io/answer-after: "4s", kubetick.io/live-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 3; exit 0"]
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 28; exit 3"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 7, timeoutSeconds: 5, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1}
    lifecycle: {postStart: {exec: {command: [sleep, "1"]}}, preStop: {exec: {command: [sleep, "15"]}}}
