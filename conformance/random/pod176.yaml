# The random pod of seed 176.
# for 56s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/start-after: "5s", kubetick.io/answer-after: "4s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 6, periodSeconds: 5, failureThreshold: 1, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 12, periodSeconds: 5, failureThreshold: 1}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 13; exit 0"]
  - name: third
    image: "third:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 1}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, timeoutSeconds: 5}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7}
    lifecycle: {preStop: {sleep: {seconds: 8}}}
