# The random pod of seed 204.
# for 54s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: init-1
    image: "init-1:1"
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 10, periodSeconds: 3, timeoutSeconds: 7, failureThreshold: 2, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 5, periodSeconds: 5, timeoutSeconds: 2}
