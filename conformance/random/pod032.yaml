# The random pod of seed 32.
# for 48s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "21s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 15
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 10}
    lifecycle: {postStart: {exec: {command: [sleep, "5"]}}}
  - name: second
    image: "second:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 3, failureThreshold: 2}
