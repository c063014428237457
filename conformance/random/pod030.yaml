# The random pod of seed 30.
# for 51s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "22s", kubetick.io/stop-after: "3s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  activeDeadlineSeconds: 8
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 2}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, successThreshold: 2}
    lifecycle: {postStart: {exec: {command: [sleep, "8"]}}}
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 6; exit 0"]
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 2; exit 1"]
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 7, failureThreshold: 1, terminationGracePeriodSeconds: 3}
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 1, timeoutSeconds: 4, failureThreshold: 4, terminationGracePeriodSeconds: 8}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, failureThreshold: 4}
    lifecycle: {preStop: {exec: {command: [sleep, "3"]}}}
