# The random pod of seed 155.
# for 55s
# at 5s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/hang-after: "6s", kubetick.io/stop-after: "7s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  activeDeadlineSeconds: 24
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    lifecycle: {postStart: {exec: {command: [sleep, "8"]}}}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 19; exit 3"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 15, periodSeconds: 7, failureThreshold: 6, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 7, failureThreshold: 1}
