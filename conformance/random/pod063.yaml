# The random pod of seed 63.
# for 48s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "10s", kubetick.io/pull: "fail", kubetick.io/stop-after: "10s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: "app:1"
    imagePullPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 12, periodSeconds: 10}
  - name: second
    image: "second:1"
    imagePullPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1, timeoutSeconds: 2, failureThreshold: 6}
    lifecycle: {preStop: {exec: {command: [sleep, "15"]}}}
  - name: third
    image: "third:1"
    imagePullPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 10, timeoutSeconds: 8, failureThreshold: 1}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 12, periodSeconds: 5}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 6, periodSeconds: 1, failureThreshold: 2}
