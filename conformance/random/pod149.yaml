# The random pod of seed 149.
# for 51s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 4, periodSeconds: 3, timeoutSeconds: 8}
    lifecycle: {preStop: {exec: {command: [sleep, "10"]}}}
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 10}
    lifecycle: {preStop: {exec: {command: [sleep, "1"]}}}
