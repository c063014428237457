# The random pod of seed 185.
# for 50s
# at 40s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "20s", kubetick.io/exit-code: "1", kubetick.io/ready-after: "25s", kubetick.io/answer-after: "6s", kubetick.io/hang-after: "29s", kubetick.io/stop-after: "2s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 6; exit 0"]
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 1, timeoutSeconds: 2, failureThreshold: 2}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 1, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 4, successThreshold: 2}
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 2, periodSeconds: 5, failureThreshold: 2}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 15, periodSeconds: 5, successThreshold: 3}
    lifecycle: {postStart: {sleep: {seconds: 1}}}
