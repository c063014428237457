# The random pod of seed 65.
# for 60s
# at 30s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "26s", kubetick.io/exit-code: "0", kubetick.io/ready-after: "20s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 15}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 15, periodSeconds: 7, failureThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, timeoutSeconds: 3, failureThreshold: 6, terminationGracePeriodSeconds: 5}
    lifecycle: {preStop: {exec: {command: [sleep, "12"]}}}
