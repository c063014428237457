# The random pod of seed 168.
# for 52s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/start-after: "12s", kubetick.io/stop-after: "6s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10}
