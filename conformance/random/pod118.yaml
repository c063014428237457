# The random pod of seed 118.
# for 67s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "7s", kubetick.io/live-after: "never", kubetick.io/stop-after: "6s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 1, timeoutSeconds: 8}
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 1, periodSeconds: 10, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 14, periodSeconds: 1, terminationGracePeriodSeconds: 3}
    lifecycle: {preStop: {exec: {command: [sleep, "10"]}}}
