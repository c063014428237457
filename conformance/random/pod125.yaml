# The random pod of seed 125.
# for 63s
# at 2s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "24s", kubetick.io/answer-after: "17s", kubetick.io/stop-after: "9s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    lifecycle: {postStart: {exec: {command: [sleep, "10"]}}}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 30; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 14, periodSeconds: 7, timeoutSeconds: 2, failureThreshold: 2}
    lifecycle: {postStart: {exec: {command: [sleep, "8"]}}}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 6; exit 1"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 1, failureThreshold: 4}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, failureThreshold: 2}
    lifecycle: {postStart: {exec: {command: [sleep, "8"]}}}
  - name: third
    image: "third:1"
    command: [sh, -c, "sleep 21; exit 0"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 5, periodSeconds: 7}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 4}
