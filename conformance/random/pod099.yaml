# The random pod of seed 99.
# for 66s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/hang-after: "11s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 6; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 7; exit 0"]
  - name: init-3
    image: "init-3:1"
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, failureThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 14, periodSeconds: 3, timeoutSeconds: 7}
    lifecycle: {preStop: {sleep: {seconds: 7}}}
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 1, periodSeconds: 10, terminationGracePeriodSeconds: 3}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7, timeoutSeconds: 3, failureThreshold: 6}
