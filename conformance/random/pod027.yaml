# The random pod of seed 27.
# for 48s
# at 17s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "10s", kubetick.io/exit-code: "0", kubetick.io/answer-after: "25s", kubetick.io/stop-after: "5s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7}
    lifecycle: {preStop: {exec: {command: [sleep, "11"]}}}
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 3, failureThreshold: 6}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, failureThreshold: 6}
