# The random pod of seed 24.
# for 70s
# at 20s: kubectl delete pod p --wait=false --grace-period=6
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "23s", kubetick.io/exit-code: "0", kubetick.io/answer-after: "20s", kubetick.io/stop-after: "3s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 15
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 4, periodSeconds: 15, failureThreshold: 2}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5}
    lifecycle: {preStop: {sleep: {seconds: 9}}}
  - name: second
    image: "second:1"
    lifecycle: {preStop: {sleep: {seconds: 5}}}
