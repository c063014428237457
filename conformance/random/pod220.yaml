# The random pod of seed 220.
# for 57s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "4s", kubetick.io/live-after: "never"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, timeoutSeconds: 8, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 12, periodSeconds: 1, failureThreshold: 4}
