# The random pod of seed 17.
# for 56s
# at 31s: kubectl delete pod p --wait=false --grace-period=12
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "24s", kubetick.io/hang-after: "33s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 11, periodSeconds: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 5, periodSeconds: 7, timeoutSeconds: 8}
    lifecycle: {preStop: {sleep: {seconds: 7}}}
  - name: second
    image: "second:1"
    lifecycle: {preStop: {exec: {command: [sleep, "14"]}}}
