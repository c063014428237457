# The random pod of seed 233.
# for 54s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/start-after: "10s", kubetick.io/stop-after: "6s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: init-1
    image: "init-1:1"
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 10; exit 1"]
    lifecycle: {preStop: {exec: {command: [sleep, "11"]}}}
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 7; exit 0"]
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, timeoutSeconds: 4}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 7, periodSeconds: 10}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5}
