# The random pod of seed 225.
# for 71s
# at 13s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "10s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 17; exit 0"]
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2, failureThreshold: 4}
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 10, failureThreshold: 4}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 7, periodSeconds: 2, failureThreshold: 6, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 4, periodSeconds: 2, timeoutSeconds: 8, failureThreshold: 4}
    lifecycle: {preStop: {exec: {command: [sleep, "14"]}}}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 29; exit 0"]
    lifecycle: {postStart: {exec: {command: [sleep, "3"]}}}
