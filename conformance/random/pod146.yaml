# The random pod of seed 146.
# for 47s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "5s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 8; exit 1"]
  - name: init-2
    image: "init-2:1"
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 10, periodSeconds: 10, timeoutSeconds: 3, failureThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 3, periodSeconds: 15, timeoutSeconds: 6, failureThreshold: 2}
    lifecycle: {postStart: {exec: {command: [sleep, "5"]}}, preStop: {sleep: {seconds: 1}}}
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 2, timeoutSeconds: 7}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 2}
