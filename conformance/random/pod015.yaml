# The random pod of seed 15.
# for 59s
# at 29s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "8s", kubetick.io/live-after: "2s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 1}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 15, periodSeconds: 3}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5}
    lifecycle: {postStart: {sleep: {seconds: 9}}, preStop: {sleep: {seconds: 9}}}
