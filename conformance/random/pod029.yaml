# The random pod of seed 29.
# for 62s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "11s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 12, periodSeconds: 10}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 10, periodSeconds: 1, timeoutSeconds: 2}
