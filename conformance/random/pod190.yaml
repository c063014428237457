# The random pod of seed 190.
# for 70s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "23s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 12; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 15, periodSeconds: 7, timeoutSeconds: 5, failureThreshold: 6}
    lifecycle: {preStop: {sleep: {seconds: 9}}}
  containers:
  - name: app
    image: "app:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 1}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 7; exit 3"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 8, successThreshold: 2}
    lifecycle: {postStart: {exec: {command: [sleep, "3"]}}}
  - name: third
    image: "third:1"
    lifecycle: {preStop: {exec: {command: [sleep, "12"]}}}
