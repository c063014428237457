# The random pod of seed 128.
# for 70s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "9s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 23; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 2, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 5, periodSeconds: 1, failureThreshold: 2}
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 3; exit 0"]
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 10, failureThreshold: 6, terminationGracePeriodSeconds: 7}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 23; exit 1"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1, timeoutSeconds: 6, failureThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 2, periodSeconds: 10, failureThreshold: 1}
    lifecycle: {postStart: {exec: {command: [sleep, "5"]}}}
  - name: third
    image: "third:1"
    command: [sh, -c, "sleep 3; exit 1"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 10}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5}
