# The random pod of seed 218.
# for 66s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "5s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 15; exit 1"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 6; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1, timeoutSeconds: 5}
