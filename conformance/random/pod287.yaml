# The random pod of seed 287.
# for 66s
# at 15s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "12s", kubetick.io/stop-after: "3s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 10
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 9, periodSeconds: 10}
    lifecycle: {postStart: {sleep: {seconds: 9}}, preStop: {sleep: {seconds: 7}}}
