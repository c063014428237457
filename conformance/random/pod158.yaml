# The random pod of seed 158.
# for 71s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "11s", kubetick.io/exit-code: "1", kubetick.io/answer-after: "15s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 15
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 8}
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 2, timeoutSeconds: 8, failureThreshold: 6}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 15, periodSeconds: 5, failureThreshold: 6, successThreshold: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
