# The random pod of seed 62.
# for 75s
# at 21s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 8; exit 0"]
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, failureThreshold: 4}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 10, failureThreshold: 6}
