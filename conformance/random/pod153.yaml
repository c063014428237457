# The random pod of seed 153.
# for 73s
# at 2s: kubectl delete pod p --wait=false --grace-period=20
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 3, failureThreshold: 1}
    lifecycle: {preStop: {exec: {command: [sleep, "7"]}}}
