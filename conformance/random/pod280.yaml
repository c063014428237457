# The random pod of seed 280.
# for 72s
# at 32s: kubectl delete pod p --wait=false --grace-period=14
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/start-after: "7s", kubetick.io/hang-after: "32s", kubetick.io/stop-after: "9s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    lifecycle: {preStop: {exec: {command: [sleep, "10"]}}}
  containers:
  - name: app
    image: "app:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 15}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 10, periodSeconds: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 12, periodSeconds: 3}
