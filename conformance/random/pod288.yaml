# The random pod of seed 288.
# for 60s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "10s", kubetick.io/answer-after: "10s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 7, timeoutSeconds: 8, failureThreshold: 1}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 15, periodSeconds: 15, failureThreshold: 4}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 15, timeoutSeconds: 3}
