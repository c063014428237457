# The random pod of seed 54.
# for 62s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  activeDeadlineSeconds: 38
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 6; exit 0"]
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    lifecycle: {preStop: {exec: {command: [sleep, "9"]}}}
  - name: init-3
    image: "init-3:1"
  containers:
  - name: app
    image: "app:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10}
    lifecycle: {preStop: {exec: {command: [sleep, "9"]}}}
