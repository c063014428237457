# The random pod of seed 257.
# for 53s
# at 23s: kubectl delete pod p --wait=false --grace-period=19
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "12s", kubetick.io/stop-after: "5s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 18; exit 1"]
    livenessProbe: {exec: {command: [live]}, periodSeconds: 3, timeoutSeconds: 5, failureThreshold: 1}
