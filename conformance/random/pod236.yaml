# The random pod of seed 236.
# for 46s
# at 12s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "15s", kubetick.io/hang-after: "35s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 6; exit 0"]
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 2}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 3, failureThreshold: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "14"]}}}
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 10, periodSeconds: 7}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 8, periodSeconds: 7, timeoutSeconds: 7}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 10, periodSeconds: 5}
    lifecycle: {postStart: {exec: {command: [sleep, "6"]}}}
