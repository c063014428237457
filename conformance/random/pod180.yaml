# The random pod of seed 180.
# for 49s
# at 24s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "10s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 1}
  - name: second
    image: "second:1"
  - name: third
    image: "third:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 2}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, failureThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7}
