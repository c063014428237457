# The random pod of seed 80.
# for 61s
# at 17s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/start-after: "12s", kubetick.io/answer-after: "12s", kubetick.io/live-after: "16s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 1; exit 0"]
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 2, timeoutSeconds: 3, failureThreshold: 6}
    lifecycle: {preStop: {exec: {command: [sleep, "11"]}}}
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 5, periodSeconds: 2, timeoutSeconds: 4, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2, failureThreshold: 4}
