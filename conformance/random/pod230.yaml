# The random pod of seed 230.
# for 59s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "8s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
  - name: init-2
    image: "init-2:1"
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 7; exit 1"]
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 21; exit 3"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 2, periodSeconds: 15, failureThreshold: 6}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 7, timeoutSeconds: 4, failureThreshold: 6}
    lifecycle: {postStart: {exec: {command: [sleep, "5"]}}}
