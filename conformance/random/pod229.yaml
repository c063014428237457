# The random pod of seed 229.
# for 64s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "17s", kubetick.io/answer-after: "9s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
  - name: init-2
    image: "init-2:1"
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 5; exit 0"]
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 15}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 2, periodSeconds: 5, timeoutSeconds: 2, failureThreshold: 4}
    lifecycle: {postStart: {exec: {command: [sleep, "6"]}}, preStop: {exec: {command: [sleep, "2"]}}}
