# The random pod of seed 4.
# for 49s
# at 3s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "16s", kubetick.io/hang-after: "30s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, failureThreshold: 6}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 1, periodSeconds: 7, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 13, periodSeconds: 5}
    lifecycle: {preStop: {sleep: {seconds: 4}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    lifecycle: {preStop: {exec: {command: [sleep, "10"]}}}
