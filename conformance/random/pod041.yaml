# The random pod of seed 41.
# for 67s
# at 12s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 3; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 7; exit 3"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 14, periodSeconds: 1}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 2, periodSeconds: 15, terminationGracePeriodSeconds: 7}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 8, periodSeconds: 10}
