# The random pod of seed 171.
# for 61s
# at 5s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "24s", kubetick.io/live-after: "8s", kubetick.io/stop-after: "11s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 2, failureThreshold: 2, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 4, periodSeconds: 5, failureThreshold: 2}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 24; exit 0"]
    lifecycle: {preStop: {exec: {command: [sleep, "14"]}}}
