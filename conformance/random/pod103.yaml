# The random pod of seed 103.
# for 46s
# at 31s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "12s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 7; exit 0"]
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 5, periodSeconds: 2, timeoutSeconds: 4}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 2, failureThreshold: 1}
    lifecycle: {postStart: {sleep: {seconds: 1}}, preStop: {exec: {command: [sleep, "4"]}}}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 14; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 8, periodSeconds: 2, failureThreshold: 4, successThreshold: 3}
