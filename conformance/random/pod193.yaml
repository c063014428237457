# The random pod of seed 193.
# for 52s
# at 27s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "21s", kubetick.io/hang-after: "5s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 15, periodSeconds: 7, successThreshold: 3}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1, failureThreshold: 1}
