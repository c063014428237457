# The random pod of seed 71.
# for 51s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/start-after: "7s", kubetick.io/live-after: "13s", kubetick.io/stop-after: "9s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  activeDeadlineSeconds: 6
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, failureThreshold: 4}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 1, periodSeconds: 10}
    lifecycle: {preStop: {exec: {command: [sleep, "14"]}}}
