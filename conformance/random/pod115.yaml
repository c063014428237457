# The random pod of seed 115.
# for 69s
# at 6s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "6s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: init-1
    image: "init-1:1"
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 7}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 13, periodSeconds: 10, terminationGracePeriodSeconds: 10}
