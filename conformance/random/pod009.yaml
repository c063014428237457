# The random pod of seed 9.
# for 61s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "29s", kubetick.io/exit-code: "0", kubetick.io/live-after: "never"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: init-1
    image: "init-1:1"
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 12, periodSeconds: 3, successThreshold: 3}
    lifecycle: {preStop: {exec: {command: [sleep, "15"]}}}
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 7}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 15}
    lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
