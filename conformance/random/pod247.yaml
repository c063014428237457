# The random pod of seed 247.
# for 67s
# at 17s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "23s", kubetick.io/answer-after: "18s", kubetick.io/hang-after: "35s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 7, timeoutSeconds: 5, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 4}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1, timeoutSeconds: 2, failureThreshold: 4}
    lifecycle: {postStart: {sleep: {seconds: 7}}}
