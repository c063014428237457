# The random pod of seed 137.
# for 68s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/hang-after: "7s", kubetick.io/stop-after: "5s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 5, periodSeconds: 15}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 29; exit 1"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 10, failureThreshold: 4}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 3, timeoutSeconds: 3}
    lifecycle: {postStart: {exec: {command: [sleep, "7"]}}}
