# The random pod of seed 28.
# for 54s
# at 19s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "23s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    lifecycle: {preStop: {exec: {command: [sleep, "6"]}}}
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 5, failureThreshold: 4}
    lifecycle: {preStop: {exec: {command: [sleep, "11"]}}}
  - name: second
    image: "second:1"
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 13, periodSeconds: 10, timeoutSeconds: 5, terminationGracePeriodSeconds: 5}
    lifecycle: {postStart: {exec: {command: [sleep, "1"]}}}
  - name: third
    image: "third:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 8, failureThreshold: 1}
