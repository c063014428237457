# The random pod of seed 101.
# for 51s
# at 17s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/start-after: "6s", kubetick.io/stop-after: "7s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 10, timeoutSeconds: 3}
    lifecycle: {postStart: {exec: {command: [sleep, "9"]}}, preStop: {exec: {command: [sleep, "3"]}}}
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 8, periodSeconds: 2, timeoutSeconds: 4, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 1}
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 20; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 9; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 8, periodSeconds: 7, timeoutSeconds: 8}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 25; exit 1"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 9, periodSeconds: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 3, failureThreshold: 1}
