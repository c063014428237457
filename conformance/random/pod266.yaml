# The random pod of seed 266.
# for 49s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/live-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 15, failureThreshold: 2}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 10, periodSeconds: 10, timeoutSeconds: 6, failureThreshold: 4}
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 5, periodSeconds: 10, terminationGracePeriodSeconds: 2}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2}
  - name: third
    image: "third:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 3, periodSeconds: 5, failureThreshold: 1}
