# The random pod of seed 172.
# for 51s
# at 31s: kubectl delete pod p --wait=false --grace-period=20
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "3s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: init-1
    image: "init-1:1"
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 7}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 13, periodSeconds: 5, failureThreshold: 4}
    lifecycle: {preStop: {exec: {command: [sleep, "13"]}}}
