# The random pod of seed 38.
# for 73s
# at 40s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/hang-after: "10s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 10
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 7, periodSeconds: 15, timeoutSeconds: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7, failureThreshold: 6}
