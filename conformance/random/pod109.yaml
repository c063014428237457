# The random pod of seed 109.
# for 59s
# at 38s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 5; exit 3"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 7, periodSeconds: 1, timeoutSeconds: 5}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 14, periodSeconds: 7, timeoutSeconds: 4}
  - name: second
    image: "second:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2, timeoutSeconds: 4, terminationGracePeriodSeconds: 8}
