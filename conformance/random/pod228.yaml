# The random pod of seed 228.
# for 66s
# at 26s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "4s", kubetick.io/stop-after: "3s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 5, failureThreshold: 1}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1, timeoutSeconds: 5}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1}
    lifecycle: {preStop: {exec: {command: [sleep, "4"]}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7, failureThreshold: 4}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 4, periodSeconds: 10, failureThreshold: 2}
    lifecycle: {preStop: {sleep: {seconds: 13}}}
