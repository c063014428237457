# The random pod of seed 45.
# for 58s
# at 10s: kubectl set image pod/p app=app:2
# at 24s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "10s", kubetick.io/live-after: "20s", kubetick.io/stop-after: "1s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 4}
    lifecycle: {preStop: {exec: {command: [sleep, "8"]}}}
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 7; exit 0"]
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 4; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, failureThreshold: 1, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 12, periodSeconds: 7}
    lifecycle: {postStart: {exec: {command: [sleep, "8"]}}, preStop: {sleep: {seconds: 13}}}
