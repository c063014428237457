# The random pod of seed 267.
# for 48s
# at 15s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "21s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    lifecycle: {postStart: {exec: {command: [sleep, "9"]}}}
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    lifecycle: {postStart: {exec: {command: [sleep, "2"]}}}
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 1}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, timeoutSeconds: 7, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 15}
    lifecycle: {postStart: {exec: {command: [sleep, "10"]}}}
  - name: second
    image: "second:1"
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 8, periodSeconds: 15, timeoutSeconds: 8, failureThreshold: 1}
