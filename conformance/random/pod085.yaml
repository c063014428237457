# The random pod of seed 85.
# for 72s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "24s", kubetick.io/answer-after: "11s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 3; exit 0"]
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 4; exit 0"]
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 11, periodSeconds: 5}
