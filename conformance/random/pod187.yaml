# The random pod of seed 187.
# for 67s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/hang-after: "11s", kubetick.io/stop-after: "12s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7, timeoutSeconds: 8}
    lifecycle: {preStop: {sleep: {seconds: 9}}}
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 2, timeoutSeconds: 5, failureThreshold: 1, terminationGracePeriodSeconds: 3}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 11, periodSeconds: 5}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 4, periodSeconds: 2}
    lifecycle: {preStop: {sleep: {seconds: 14}}}
