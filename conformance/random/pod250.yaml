# The random pod of seed 250.
# for 66s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "25s", kubetick.io/exit-code: "2", kubetick.io/ready-after: "18s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 10
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 1, periodSeconds: 15, failureThreshold: 4}
