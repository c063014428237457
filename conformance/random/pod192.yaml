# The random pod of seed 192.
# for 64s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/live-after: "25s", kubetick.io/stop-after: "10s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 1
  activeDeadlineSeconds: 21
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 13, periodSeconds: 5, timeoutSeconds: 6}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 1, periodSeconds: 15, failureThreshold: 1}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 14; exit 1"]
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 6}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 16; exit 0"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 1, periodSeconds: 10, failureThreshold: 6, terminationGracePeriodSeconds: 3}
    lifecycle: {preStop: {exec: {command: [sleep, "3"]}}}
