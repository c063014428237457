# The random pod of seed 154.
# for 63s
# at 14s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "12s", kubetick.io/answer-after: "12s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 14; exit 0"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 6}
    lifecycle: {preStop: {exec: {command: [sleep, "3"]}}}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 10, failureThreshold: 1}
    lifecycle: {postStart: {exec: {command: [sleep, "10"]}}}
