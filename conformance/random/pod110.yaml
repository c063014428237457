# The random pod of seed 110.
# for 71s
# at 21s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "25s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 2; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 7, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 15}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 13; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, failureThreshold: 1, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1, timeoutSeconds: 5, failureThreshold: 6}
    lifecycle: {preStop: {sleep: {seconds: 15}}}
