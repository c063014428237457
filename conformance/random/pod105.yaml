# The random pod of seed 105.
# for 49s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "12s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 4; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 6; exit 1"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 13, periodSeconds: 5, failureThreshold: 6}
    lifecycle: {postStart: {sleep: {seconds: 6}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 6, periodSeconds: 10, failureThreshold: 6}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 7, periodSeconds: 7, timeoutSeconds: 2, failureThreshold: 4}
  - name: third
    image: "third:1"
    command: [sh, -c, "sleep 30; exit 0"]
    livenessProbe: {exec: {command: [live]}, periodSeconds: 15, timeoutSeconds: 5}
