# The random pod of seed 112.
# for 51s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "25s", kubetick.io/answer-after: "18s", kubetick.io/live-after: "13s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 1; exit 1"]
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7}
    lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 1}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, timeoutSeconds: 3}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, terminationGracePeriodSeconds: 1}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 1, failureThreshold: 6}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, failureThreshold: 4}
