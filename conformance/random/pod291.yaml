# The random pod of seed 291.
# for 45s
# at 29s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/start-after: "9s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 4}
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 1; exit 1"]
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 3}
    lifecycle: {preStop: {sleep: {seconds: 5}}}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 13; exit 3"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 5}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 5}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 15, failureThreshold: 2, terminationGracePeriodSeconds: 7}
