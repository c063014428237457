# The random pod of seed 98.
# for 69s
# at 10s: kubectl annotate pod p kubetick.io/pull-
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "7s", kubetick.io/pull: "fail", kubetick.io/hang-after: "14s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    imagePullPolicy: Always
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 10, failureThreshold: 4}
  - name: second
    image: "second:1"
    imagePullPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, successThreshold: 3}
