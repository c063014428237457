# The random pod of seed 96.
# for 70s
# at 8s: kubectl set image pod/p app=app:2
# at 16s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/stop-after: "4s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 2}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, failureThreshold: 4}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7}
    lifecycle: {postStart: {exec: {command: [sleep, "10"]}}, preStop: {sleep: {seconds: 1}}}
