# The random pod of seed 231.
# for 47s
# at 25s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "5s", kubetick.io/start-after: "7s", kubetick.io/answer-after: "18s", kubetick.io/live-after: "6s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 1; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, timeoutSeconds: 4, failureThreshold: 4}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 5, failureThreshold: 2}
