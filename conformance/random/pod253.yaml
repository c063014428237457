# The random pod of seed 253.
# for 72s
# at 11s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/live-after: "22s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 15}
    lifecycle: {preStop: {exec: {command: [sleep, "1"]}}}
  containers:
  - name: app
    image: "app:1"
    lifecycle: {postStart: {sleep: {seconds: 10}}}
