# The random pod of seed 246.
# for 64s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/hang-after: "31s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: init-1
    image: "init-1:1"
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 28; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 4, periodSeconds: 10, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 22; exit 3"]
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1, timeoutSeconds: 3, failureThreshold: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "11"]}}}
