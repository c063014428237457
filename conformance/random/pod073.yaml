# The random pod of seed 73.
# for 45s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/live-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 4}
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 4; exit 0"]
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 5; exit 0"]
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 7, timeoutSeconds: 5, terminationGracePeriodSeconds: 2}
    lifecycle: {postStart: {sleep: {seconds: 3}}}
