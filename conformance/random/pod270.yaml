# The random pod of seed 270.
# for 48s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "5s", kubetick.io/answer-after: "7s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 4, periodSeconds: 7}
    lifecycle: {preStop: {exec: {command: [sleep, "15"]}}}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 11, periodSeconds: 5, timeoutSeconds: 2, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 7, periodSeconds: 1, timeoutSeconds: 4}
  - name: third
    image: "third:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 10, failureThreshold: 4, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 10, periodSeconds: 1}
