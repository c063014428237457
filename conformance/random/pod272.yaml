# The random pod of seed 272.
# for 69s
# at 17s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "3s", kubetick.io/live-after: "7s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 26; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 4, periodSeconds: 10, timeoutSeconds: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 7, periodSeconds: 7, timeoutSeconds: 4, failureThreshold: 4}
