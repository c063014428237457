# The random pod of seed 184.
# for 59s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "22s", kubetick.io/stop-after: "9s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 14, periodSeconds: 10}
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 1; exit 0"]
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, timeoutSeconds: 3, failureThreshold: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "11"]}}}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 28; exit 0"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 10, periodSeconds: 2}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 15, timeoutSeconds: 3, failureThreshold: 2, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 13, periodSeconds: 7}
    lifecycle: {preStop: {sleep: {seconds: 8}}}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 30; exit 1"]
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2}
