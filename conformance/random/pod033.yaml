# The random pod of seed 33.
# for 58s
# at 5s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "18s", kubetick.io/live-after: "25s", kubetick.io/stop-after: "6s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 24; exit 1"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 4; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 8, periodSeconds: 7, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 8, periodSeconds: 2, timeoutSeconds: 5, failureThreshold: 2, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 6, periodSeconds: 2, failureThreshold: 4}
  - name: third
    image: "third:1"
    command: [sh, -c, "sleep 15; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, timeoutSeconds: 7, successThreshold: 3}
    lifecycle: {postStart: {exec: {command: [sleep, "10"]}}, preStop: {exec: {command: [sleep, "10"]}}}
