# The random pod of seed 100.
# for 52s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "6s", kubetick.io/exit-code: "1", kubetick.io/answer-after: "18s", kubetick.io/hang-after: "35s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    lifecycle: {postStart: {exec: {command: [sleep, "5"]}}}
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 7; exit 0"]
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 1, periodSeconds: 7, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10}
    lifecycle: {preStop: {exec: {command: [sleep, "10"]}}}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 5, periodSeconds: 5}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 1, failureThreshold: 6}
    lifecycle: {postStart: {exec: {command: [sleep, "8"]}}, preStop: {exec: {command: [sleep, "7"]}}}
  - name: third
    image: "third:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 8, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 13, periodSeconds: 5, failureThreshold: 6}
    lifecycle: {postStart: {exec: {command: [sleep, "2"]}}}
