# The random pod of seed 275.
# for 52s
# at 14s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "13s", kubetick.io/answer-after: "21s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 4; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 13; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 10, periodSeconds: 10}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, timeoutSeconds: 4, terminationGracePeriodSeconds: 5}
    lifecycle: {preStop: {sleep: {seconds: 15}}}
