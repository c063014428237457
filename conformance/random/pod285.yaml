# The random pod of seed 285.
# for 73s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "16s", kubetick.io/exit-code: "0"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 15, failureThreshold: 2}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 5, periodSeconds: 5, successThreshold: 3}
