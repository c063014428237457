# The random pod of seed 162.
# for 46s
# at 23s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "10s", kubetick.io/exit-code: "0"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 15
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 6, periodSeconds: 10}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 3}
    lifecycle: {postStart: {sleep: {seconds: 5}}}
