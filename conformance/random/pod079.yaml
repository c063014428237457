# The random pod of seed 79.
# for 52s
# at 4s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "7s", kubetick.io/answer-after: "10s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 9; exit 0"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 1, periodSeconds: 5}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 7, periodSeconds: 7, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 5}
    lifecycle: {preStop: {exec: {command: [sleep, "1"]}}}
