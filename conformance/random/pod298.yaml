# The random pod of seed 298.
# for 66s
# at 29s: kubectl set image pod/p app=app:2
# at 34s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "14s", kubetick.io/stop-after: "8s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  activeDeadlineSeconds: 39
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 2; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 4}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 7, failureThreshold: 4}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 4, periodSeconds: 5, failureThreshold: 1}
