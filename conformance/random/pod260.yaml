# The random pod of seed 260.
# for 64s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/start-after: "3s", kubetick.io/answer-after: "11s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  activeDeadlineSeconds: 9
  initContainers:
  - name: init-1
    image: "init-1:1"
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    lifecycle: {preStop: {sleep: {seconds: 15}}}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 1, periodSeconds: 1, failureThreshold: 6}
    lifecycle: {postStart: {sleep: {seconds: 5}}}
