# The random pod of seed 114.
# for 58s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "2s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 7; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 1; exit 0"]
  - name: init-3
    image: "init-3:1"
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 18; exit 3"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 8, periodSeconds: 10, timeoutSeconds: 6}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 2, failureThreshold: 6}
    lifecycle: {postStart: {exec: {command: [sleep, "2"]}}}
