# The random pod of seed 60.
# for 51s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "15s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 5}
    lifecycle: {postStart: {exec: {command: [sleep, "7"]}}, preStop: {sleep: {seconds: 13}}}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
