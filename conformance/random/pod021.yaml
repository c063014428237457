# The random pod of seed 21.
# for 66s
# at 13s: kubectl set image pod/p app=app:2
# at 38s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/live-after: "never", kubetick.io/stop-after: "4s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  activeDeadlineSeconds: 10
  initContainers:
  - name: init-1
    image: "init-1:1"
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 2}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 15, timeoutSeconds: 2}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 4}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 11, periodSeconds: 3, failureThreshold: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "9"]}}}
