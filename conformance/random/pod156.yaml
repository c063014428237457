# The random pod of seed 156.
# for 57s
# at 29s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "2s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: init-1
    image: "init-1:1"
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 8; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 4, periodSeconds: 3, timeoutSeconds: 4, failureThreshold: 6, terminationGracePeriodSeconds: 5}
