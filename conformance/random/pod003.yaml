# The random pod of seed 3.
# for 66s
# at 16s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "19s", kubetick.io/exit-code: "2", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7, timeoutSeconds: 6, failureThreshold: 4}
  - name: third
    image: "third:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 1, periodSeconds: 7, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10}
