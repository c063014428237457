# The random pod of seed 58.
# for 61s
# at 9s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 10; exit 0"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 1, periodSeconds: 2, timeoutSeconds: 3, failureThreshold: 6}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 15, terminationGracePeriodSeconds: 7}
