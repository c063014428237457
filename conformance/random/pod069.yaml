# The random pod of seed 69.
# for 61s
# at 4s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 7; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 1; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, failureThreshold: 6, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 12, periodSeconds: 2, failureThreshold: 4}
