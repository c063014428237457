# The random pod of seed 277.
# for 72s
# at 14s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "4s", kubetick.io/stop-after: "2s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: init-1
    image: "init-1:1"
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 3; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 10}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 3, timeoutSeconds: 8, failureThreshold: 6}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 10}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1, failureThreshold: 6}
    lifecycle: {preStop: {exec: {command: [sleep, "6"]}}}
