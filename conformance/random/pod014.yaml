# The random pod of seed 14.
# for 60s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 6; exit 0"]
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    lifecycle: {preStop: {sleep: {seconds: 8}}}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 16; exit 3"]
