# The random pod of seed 159.
# for 65s
# at 24s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "16s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 24; exit 1"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, timeoutSeconds: 8}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, timeoutSeconds: 4, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 2, periodSeconds: 10, failureThreshold: 6}
