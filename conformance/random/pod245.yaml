# The random pod of seed 245.
# for 58s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "14s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: init-1
    image: "init-1:1"
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 2; exit 0"]
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 7; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 10; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 5, timeoutSeconds: 8}
