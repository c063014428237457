# The random pod of seed 6.
# for 65s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "20s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, failureThreshold: 2}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 22; exit 0"]
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 29; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 6}
