# The random pod of seed 268.
# for 73s
# at 40s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "12s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 10, timeoutSeconds: 2, failureThreshold: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "3"]}}}
