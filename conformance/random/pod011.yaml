# The random pod of seed 11.
# for 67s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/hang-after: "31s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 30; exit 1"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, timeoutSeconds: 2}
  - name: init-2
    image: "init-2:1"
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 8, periodSeconds: 5, failureThreshold: 2}
    lifecycle: {preStop: {sleep: {seconds: 2}}}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 14; exit 3"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 14, periodSeconds: 5, timeoutSeconds: 7}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 14, periodSeconds: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 7, periodSeconds: 15, failureThreshold: 1}
    lifecycle: {postStart: {exec: {command: [sleep, "5"]}}, preStop: {exec: {command: [sleep, "1"]}}}
