# The random pod of seed 5.
# for 52s
# at 7s: kubectl set image pod/p app=app:2
# at 28s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "9s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 19; exit 1"]
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 4}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, timeoutSeconds: 2}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 13, periodSeconds: 2, timeoutSeconds: 4}
    lifecycle: {postStart: {exec: {command: [sleep, "9"]}}}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 17; exit 3"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7, timeoutSeconds: 5}
    lifecycle: {preStop: {exec: {command: [sleep, "15"]}}}
