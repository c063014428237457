# The random pod of seed 26.
# for 64s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/start-after: "7s", kubetick.io/stop-after: "12s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 8, periodSeconds: 7, failureThreshold: 2}
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 3, timeoutSeconds: 3, failureThreshold: 2}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, failureThreshold: 6, successThreshold: 3}
