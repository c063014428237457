# The random pod of seed 206.
# for 52s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "3s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: init-1
    image: "init-1:1"
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 8, periodSeconds: 7, failureThreshold: 1}
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5}
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 6}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 6, periodSeconds: 2, timeoutSeconds: 3, successThreshold: 2}
    lifecycle: {postStart: {sleep: {seconds: 7}}, preStop: {sleep: {seconds: 10}}}
