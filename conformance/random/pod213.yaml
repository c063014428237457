# The random pod of seed 213.
# for 67s
# at 14s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "13s", kubetick.io/live-after: "21s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 5}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 5, periodSeconds: 5, failureThreshold: 2, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 5, periodSeconds: 15}
    lifecycle: {preStop: {exec: {command: [sleep, "9"]}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 3, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 8, periodSeconds: 2, failureThreshold: 6}
    lifecycle: {preStop: {exec: {command: [sleep, "10"]}}}
