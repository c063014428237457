# The random pod of seed 163.
# for 60s
# at 20s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 29; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 6, periodSeconds: 15, timeoutSeconds: 6, terminationGracePeriodSeconds: 3}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3}
