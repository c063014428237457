# The random pod of seed 48.
# for 64s
# at 14s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "24s", kubetick.io/exit-code: "1", kubetick.io/start-after: "11s", kubetick.io/answer-after: "12s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 5}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 7, periodSeconds: 2}
    lifecycle: {postStart: {exec: {command: [sleep, "8"]}}, preStop: {exec: {command: [sleep, "8"]}}}
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 7; exit 0"]
  - name: init-3
    image: "init-3:1"
  containers:
  - name: app
    image: "app:1"
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 5, timeoutSeconds: 4, failureThreshold: 2, terminationGracePeriodSeconds: 2}
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 15}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 14, periodSeconds: 3}
