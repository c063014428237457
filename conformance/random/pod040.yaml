# The random pod of seed 40.
# for 53s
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
    startupProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 1, terminationGracePeriodSeconds: 4}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 7, periodSeconds: 5}
