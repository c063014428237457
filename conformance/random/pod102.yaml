# The random pod of seed 102.
# for 72s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "25s", kubetick.io/hang-after: "29s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 10}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 1, timeoutSeconds: 7, terminationGracePeriodSeconds: 10}
