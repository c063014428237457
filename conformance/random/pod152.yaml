# The random pod of seed 152.
# for 63s
# at 25s: kubectl set image pod/p app=app:2
# at 52s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "23s", kubetick.io/exit-code: "0", kubetick.io/ready-after: "15s", kubetick.io/live-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 1, timeoutSeconds: 5, failureThreshold: 6}
