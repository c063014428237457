# The random pod of seed 294.
# for 60s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "25s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 4; exit 0"]
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 7, periodSeconds: 5}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7, terminationGracePeriodSeconds: 9}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 10, timeoutSeconds: 2, failureThreshold: 1}
    lifecycle: {preStop: {exec: {command: [sleep, "1"]}}}
