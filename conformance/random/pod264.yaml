# The random pod of seed 264.
# for 49s
# at 38s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "23s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: init-1
    image: "init-1:1"
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 1, timeoutSeconds: 4, failureThreshold: 4}
    lifecycle: {preStop: {exec: {command: [sleep, "10"]}}}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 5, periodSeconds: 10, failureThreshold: 4}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 7, periodSeconds: 7, failureThreshold: 6, terminationGracePeriodSeconds: 8}
  - name: third
    image: "third:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 9, periodSeconds: 10, failureThreshold: 4}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1}
    lifecycle: {postStart: {exec: {command: [sleep, "10"]}}}
