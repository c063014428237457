# The random pod of seed 282.
# for 69s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "3s", kubetick.io/stop-after: "3s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 5; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 4; exit 0"]
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 5}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
