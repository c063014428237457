# The random pod of seed 161.
# for 60s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "9s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: init-1
    image: "init-1:1"
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 3, periodSeconds: 5, timeoutSeconds: 7, failureThreshold: 4}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 7}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 7, periodSeconds: 7, timeoutSeconds: 3, failureThreshold: 1}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, timeoutSeconds: 5, failureThreshold: 4, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, timeoutSeconds: 6, terminationGracePeriodSeconds: 10}
