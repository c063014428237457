# The random pod of seed 136.
# for 50s
# at 26s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "19s", kubetick.io/answer-after: "23s", kubetick.io/live-after: "13s", kubetick.io/hang-after: "17s", kubetick.io/stop-after: "1s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 7; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 7; exit 0"]
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 10, periodSeconds: 15, failureThreshold: 2}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 14, periodSeconds: 7, failureThreshold: 4}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 4, terminationGracePeriodSeconds: 6}
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 5, failureThreshold: 1}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, failureThreshold: 6, successThreshold: 3}
    lifecycle: {preStop: {exec: {command: [sleep, "6"]}}}
