# The random pod of seed 55.
# for 52s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "19s", kubetick.io/stop-after: "8s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 4; exit 1"]
  containers:
  - name: app
    image: "app:1"
    lifecycle: {postStart: {exec: {command: [sleep, "4"]}}}
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 1, timeoutSeconds: 4}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 7, periodSeconds: 5}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 10, failureThreshold: 4}
