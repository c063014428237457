# The random pod of seed 259.
# for 71s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "12s", kubetick.io/live-after: "6s", kubetick.io/stop-after: "1s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1, successThreshold: 3}
  - name: init-2
    image: "init-2:1"
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 30; exit 1"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 3, failureThreshold: 2}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1, failureThreshold: 6}
    lifecycle: {postStart: {exec: {command: [sleep, "9"]}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3}
    lifecycle: {postStart: {sleep: {seconds: 10}}}
