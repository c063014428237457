# The random pod of seed 141.
# for 58s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "12s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 3; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 15, timeoutSeconds: 7}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, failureThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 7, periodSeconds: 5}
    lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 5, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7, timeoutSeconds: 6, failureThreshold: 6}
    lifecycle: {preStop: {sleep: {seconds: 5}}}
