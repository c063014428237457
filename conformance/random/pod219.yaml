# The random pod of seed 219.
# for 52s
# at 24s: kubectl delete pod p --wait=false --grace-period=12
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "6s", kubetick.io/stop-after: "6s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 8; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 6; exit 0"]
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 8; exit 1"]
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 8, periodSeconds: 10}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 5}
