# The random pod of seed 197.
# for 62s
# at 6s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/stop-after: "12s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 10
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 10, timeoutSeconds: 5}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 15}
