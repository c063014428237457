# The random pod of seed 201.
# for 74s
# at 20s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "24s", kubetick.io/answer-after: "5s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 5; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 9; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 15, periodSeconds: 15, timeoutSeconds: 4, failureThreshold: 2}
