# The random pod of seed 53.
# for 58s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "21s", kubetick.io/exit-code: "0", kubetick.io/ready-after: "18s", kubetick.io/answer-after: "5s", kubetick.io/hang-after: "16s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 8; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 2; exit 0"]
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 10; exit 1"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, failureThreshold: 1, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1, timeoutSeconds: 8}
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 14, periodSeconds: 10, failureThreshold: 6, terminationGracePeriodSeconds: 3}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 15, periodSeconds: 3, failureThreshold: 1, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 3, periodSeconds: 10, terminationGracePeriodSeconds: 7}
