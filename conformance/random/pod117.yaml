# The random pod of seed 117.
# for 45s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "21s", kubetick.io/answer-after: "4s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 7, timeoutSeconds: 2, failureThreshold: 1}
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 10}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1, failureThreshold: 1}
    lifecycle: {postStart: {exec: {command: [sleep, "2"]}}}
