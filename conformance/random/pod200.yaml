# The random pod of seed 200.
# for 49s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/hang-after: "29s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 3, periodSeconds: 1, timeoutSeconds: 8}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 2}
    lifecycle: {postStart: {exec: {command: [sleep, "2"]}}}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 5, periodSeconds: 7, timeoutSeconds: 6, failureThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1, terminationGracePeriodSeconds: 1}
