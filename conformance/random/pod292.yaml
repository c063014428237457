# The random pod of seed 292.
# for 75s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "17s", kubetick.io/live-after: "18s", kubetick.io/stop-after: "12s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 10, periodSeconds: 1, timeoutSeconds: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2}
    lifecycle: {preStop: {sleep: {seconds: 3}}}
