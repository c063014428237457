# The random pod of seed 237.
# for 57s
# at 38s: kubectl delete pod p --wait=false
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
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 1, failureThreshold: 1, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7, timeoutSeconds: 4}
    lifecycle: {postStart: {exec: {command: [sleep, "7"]}}}
