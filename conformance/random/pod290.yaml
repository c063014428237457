# The random pod of seed 290.
# for 59s
# at 17s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "21s", kubetick.io/stop-after: "8s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    lifecycle: {postStart: {exec: {command: [sleep, "5"]}}}
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 2; exit 0"]
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    lifecycle: {preStop: {exec: {command: [sleep, "11"]}}}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 17; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 5, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 12, periodSeconds: 10, timeoutSeconds: 8}
    lifecycle: {preStop: {exec: {command: [sleep, "3"]}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 1, periodSeconds: 15, failureThreshold: 4}
