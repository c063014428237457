# The random pod of seed 106.
# for 65s
# at 27s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 10
  activeDeadlineSeconds: 35
  initContainers:
  - name: init-1
    image: "init-1:1"
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, failureThreshold: 4}
    lifecycle: {postStart: {sleep: {seconds: 8}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 8, periodSeconds: 5, timeoutSeconds: 8, failureThreshold: 4}
