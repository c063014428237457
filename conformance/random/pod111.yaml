# The random pod of seed 111.
# for 73s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "22s", kubetick.io/answer-after: "16s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 10
  activeDeadlineSeconds: 31
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 3; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 6; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 28; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, timeoutSeconds: 2, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 8, periodSeconds: 5, failureThreshold: 4, terminationGracePeriodSeconds: 6}
    lifecycle: {postStart: {sleep: {seconds: 8}}, preStop: {exec: {command: [sleep, "7"]}}}
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 12, periodSeconds: 3, failureThreshold: 1}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 6, periodSeconds: 7, timeoutSeconds: 5, failureThreshold: 4}
    lifecycle: {preStop: {exec: {command: [sleep, "7"]}}}
  - name: third
    image: "third:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 12, periodSeconds: 1}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7}
