# The random pod of seed 252.
# for 57s
# at 12s: kubectl delete pod p --wait=false --grace-period=12
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "17s", kubetick.io/stop-after: "10s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 5; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 7; exit 0"]
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, failureThreshold: 6}
    lifecycle: {postStart: {sleep: {seconds: 2}}}
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 9, periodSeconds: 5}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10}
