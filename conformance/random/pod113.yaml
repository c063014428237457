# The random pod of seed 113.
# for 54s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "4s", kubetick.io/hang-after: "29s", kubetick.io/stop-after: "3s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 15
  containers:
  - name: app
    image: "app:1"
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 14, periodSeconds: 5, timeoutSeconds: 2, failureThreshold: 2}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 21; exit 1"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 5, periodSeconds: 1}
    lifecycle: {postStart: {exec: {command: [sleep, "10"]}}, preStop: {sleep: {seconds: 10}}}
