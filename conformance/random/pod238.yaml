# The random pod of seed 238.
# for 56s
# at 18s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/stop-after: "9s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 9; exit 3"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 8, periodSeconds: 3}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, timeoutSeconds: 7, failureThreshold: 4, successThreshold: 3}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 12, periodSeconds: 2, failureThreshold: 6}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 1, failureThreshold: 4}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 2}
