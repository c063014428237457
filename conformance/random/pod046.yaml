# The random pod of seed 46.
# for 47s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "17s", kubetick.io/live-after: "11s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 10
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 5, periodSeconds: 7}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1}
