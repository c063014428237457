# The random pod of seed 139.
# for 75s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "16s", kubetick.io/stop-after: "9s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 25; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 5, periodSeconds: 5, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 2, failureThreshold: 2}
