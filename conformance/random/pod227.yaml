# The random pod of seed 227.
# for 66s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "11s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, failureThreshold: 4}
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 6; exit 0"]
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    lifecycle: {postStart: {exec: {command: [sleep, "3"]}}}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 6, periodSeconds: 1}
    lifecycle: {preStop: {exec: {command: [sleep, "11"]}}}
