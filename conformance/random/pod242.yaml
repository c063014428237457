# The random pod of seed 242.
# for 52s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "10s", kubetick.io/hang-after: "13s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 15
  activeDeadlineSeconds: 11
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 13, periodSeconds: 5, timeoutSeconds: 7}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, failureThreshold: 6, successThreshold: 2}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 14, periodSeconds: 15, failureThreshold: 6}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 15, periodSeconds: 3, timeoutSeconds: 7}
    lifecycle: {postStart: {exec: {command: [sleep, "10"]}}, preStop: {sleep: {seconds: 5}}}
