# The random pod of seed 300.
# for 73s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 3, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 6}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 2, successThreshold: 3}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 12, periodSeconds: 7, failureThreshold: 4}
    lifecycle: {preStop: {exec: {command: [sleep, "4"]}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 5, periodSeconds: 15, timeoutSeconds: 5, failureThreshold: 1, successThreshold: 3}
