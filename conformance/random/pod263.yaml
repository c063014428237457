# The random pod of seed 263.
# for 49s
# at 34s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "10s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10}
    lifecycle: {preStop: {exec: {command: [sleep, "7"]}}}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 10, timeoutSeconds: 5, failureThreshold: 1}
