# The random pod of seed 124.
# for 75s
# at 15s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "24s", kubetick.io/exit-code: "0", kubetick.io/answer-after: "9s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1, failureThreshold: 1, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 5, periodSeconds: 5, terminationGracePeriodSeconds: 10}
    lifecycle: {preStop: {sleep: {seconds: 5}}}
