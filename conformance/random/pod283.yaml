# The random pod of seed 283.
# for 58s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "8s", kubetick.io/stop-after: "10s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 15
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 2, failureThreshold: 2}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 10, periodSeconds: 3, failureThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 10, failureThreshold: 6}
    lifecycle: {preStop: {sleep: {seconds: 2}}}
