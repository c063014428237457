# The random pod of seed 76.
# for 58s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "17s", kubetick.io/answer-after: "4s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 5; exit 0"]
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 5}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 15, periodSeconds: 10, timeoutSeconds: 5, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 8, periodSeconds: 5}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 13; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, failureThreshold: 2, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 1, periodSeconds: 1, timeoutSeconds: 3}
    lifecycle: {preStop: {exec: {command: [sleep, "6"]}}}
