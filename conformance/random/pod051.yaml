# The random pod of seed 51.
# for 54s
# at 6s: kubectl delete pod p --wait=false --grace-period=18
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/stop-after: "10s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    lifecycle: {preStop: {exec: {command: [sleep, "8"]}}}
  - name: init-2
    image: "init-2:1"
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 2}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, failureThreshold: 6, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 8, periodSeconds: 10, timeoutSeconds: 2}
