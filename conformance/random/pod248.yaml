# The random pod of seed 248.
# for 59s
# at 17s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "25s", kubetick.io/stop-after: "10s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 6
  activeDeadlineSeconds: 17
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 1; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    lifecycle: {postStart: {exec: {command: [sleep, "3"]}}, preStop: {sleep: {seconds: 2}}}
