# The random pod of seed 135.
# for 70s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "25s", kubetick.io/start-after: "3s", kubetick.io/hang-after: "12s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 10}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 19; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 10, failureThreshold: 2}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, failureThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 2}
    lifecycle: {postStart: {exec: {command: [sleep, "3"]}}}
