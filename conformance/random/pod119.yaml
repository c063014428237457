# The random pod of seed 119.
# for 45s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "21s", kubetick.io/hang-after: "15s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 10, periodSeconds: 10, failureThreshold: 4}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, failureThreshold: 1, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 5, periodSeconds: 1}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 15, failureThreshold: 1}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 11; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 6, periodSeconds: 1, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2}
