# The random pod of seed 164.
# for 69s
# at 6s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "26s", kubetick.io/exit-code: "2", kubetick.io/answer-after: "15s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 10, failureThreshold: 4}
  - name: second
    image: "second:1"
    lifecycle: {postStart: {sleep: {seconds: 7}}}
