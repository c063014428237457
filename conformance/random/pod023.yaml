# The random pod of seed 23.
# for 72s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  activeDeadlineSeconds: 25
  initContainers:
  - name: init-1
    image: "init-1:1"
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 1}
  - name: init-3
    image: "init-3:1"
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 12, periodSeconds: 15, timeoutSeconds: 8}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7}
    lifecycle: {postStart: {exec: {command: [sleep, "8"]}}}
