# The random pod of seed 239.
# for 67s
# at 7s: kubectl delete pod p --wait=false --grace-period=16
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/hang-after: "9s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 14, periodSeconds: 10}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7}
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, failureThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 15, timeoutSeconds: 7}
    lifecycle: {postStart: {exec: {command: [sleep, "3"]}}}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, timeoutSeconds: 7, failureThreshold: 6}
