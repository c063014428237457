# The random pod of seed 186.
# for 52s
# at 33s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/hang-after: "22s", kubetick.io/stop-after: "12s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 15}
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 17; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 5, timeoutSeconds: 8}
    lifecycle: {postStart: {exec: {command: [sleep, "2"]}}}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 16; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "7"]}}}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 9; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 15, periodSeconds: 7}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 2, timeoutSeconds: 5, failureThreshold: 2}
