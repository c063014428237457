# The random pod of seed 50.
# for 56s
# at 25s: kubectl set image pod/p app=app:2
# at 28s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "25s", kubetick.io/exit-code: "0", kubetick.io/answer-after: "3s", kubetick.io/live-after: "15s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 6; exit 0"]
  containers:
  - name: app
    image: "app:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7, failureThreshold: 6}
    lifecycle: {preStop: {sleep: {seconds: 3}}}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, successThreshold: 3}
    lifecycle: {preStop: {exec: {command: [sleep, "13"]}}}
