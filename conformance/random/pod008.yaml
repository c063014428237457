# The random pod of seed 8.
# for 73s
# at 25s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/stop-after: "2s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 25; exit 1"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 1, failureThreshold: 4}
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, timeoutSeconds: 3, failureThreshold: 1}
    lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 7, periodSeconds: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "14"]}}}
  - name: third
    image: "third:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 5}
    lifecycle: {postStart: {sleep: {seconds: 4}}}
