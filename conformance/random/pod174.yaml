# The random pod of seed 174.
# for 63s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "16s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  activeDeadlineSeconds: 33
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 7; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 2; exit 1"]
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 7}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 4, periodSeconds: 5, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1, terminationGracePeriodSeconds: 5}
