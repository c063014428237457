# The random pod of seed 131.
# for 54s
# at 9s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "3s", kubetick.io/hang-after: "8s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 12; exit 3"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 5, periodSeconds: 7, failureThreshold: 6}
