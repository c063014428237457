# The random pod of seed 87.
# for 73s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "8s", kubetick.io/hang-after: "10s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 6; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    lifecycle: {postStart: {exec: {command: [sleep, "9"]}}, preStop: {exec: {command: [sleep, "6"]}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 8, periodSeconds: 3, timeoutSeconds: 5, failureThreshold: 6, terminationGracePeriodSeconds: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "2"]}}}
  - name: third
    image: "third:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 5}
    lifecycle: {preStop: {exec: {command: [sleep, "9"]}}}
