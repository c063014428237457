# The random pod of seed 39.
# for 58s
# at 19s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "24s", kubetick.io/live-after: "never", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 12; exit 1"]
    lifecycle: {postStart: {exec: {command: [sleep, "5"]}}, preStop: {sleep: {seconds: 12}}}
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 7; exit 1"]
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 20; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 25; exit 3"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 1}
    lifecycle: {postStart: {exec: {command: [sleep, "4"]}}}
