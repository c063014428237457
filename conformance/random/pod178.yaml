# The random pod of seed 178.
# for 59s
# at 5s: kubectl delete pod p --wait=false --grace-period=8
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/start-after: "5s", kubetick.io/answer-after: "10s", kubetick.io/live-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 1; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 29; exit 0"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 10}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 6; exit 3"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 5, periodSeconds: 5, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 8, periodSeconds: 15, failureThreshold: 6}
    lifecycle: {preStop: {exec: {command: [sleep, "4"]}}}
