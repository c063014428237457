# The random pod of seed 240.
# for 63s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "23s", kubetick.io/answer-after: "7s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 4, periodSeconds: 5, failureThreshold: 1}
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 14, periodSeconds: 2, timeoutSeconds: 3, failureThreshold: 1, successThreshold: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "12"]}}}
