# The random pod of seed 269.
# for 49s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "17s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 8; exit 1"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 1, timeoutSeconds: 5}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, failureThreshold: 1, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 1, periodSeconds: 10, timeoutSeconds: 7, failureThreshold: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
