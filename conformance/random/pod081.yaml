# The random pod of seed 81.
# for 64s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "5s", kubetick.io/stop-after: "12s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 30; exit 0"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 5}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, timeoutSeconds: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 3}
