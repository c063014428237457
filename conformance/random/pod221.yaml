# The random pod of seed 221.
# for 74s
# at 25s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "22s", kubetick.io/hang-after: "26s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: init-1
    image: "init-1:1"
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 9, periodSeconds: 2, failureThreshold: 2}
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 3; exit 1"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 5}
