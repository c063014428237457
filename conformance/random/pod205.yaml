# The random pod of seed 205.
# for 47s
# at 28s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "7s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 15, timeoutSeconds: 6}
