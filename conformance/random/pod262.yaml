# The random pod of seed 262.
# for 49s
# at 19s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1, failureThreshold: 6}
    lifecycle: {preStop: {exec: {command: [sleep, "9"]}}}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 5; exit 0"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 1, timeoutSeconds: 2, failureThreshold: 6}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, timeoutSeconds: 4}
  - name: third
    image: "third:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 4, periodSeconds: 10, failureThreshold: 4}
