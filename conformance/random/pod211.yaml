# The random pod of seed 211.
# for 73s
# at 23s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "11s", kubetick.io/exit-code: "1"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 1, periodSeconds: 5, timeoutSeconds: 7, failureThreshold: 1}
