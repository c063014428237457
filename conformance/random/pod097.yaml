# The random pod of seed 97.
# for 70s
# at 27s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/stop-after: "never"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 27; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, failureThreshold: 6}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 30; exit 3"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 8, periodSeconds: 7, timeoutSeconds: 7, failureThreshold: 6, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 1}
  - name: third
    image: "third:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 15, timeoutSeconds: 4, failureThreshold: 6}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 7, periodSeconds: 15, failureThreshold: 4}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 1, periodSeconds: 2, failureThreshold: 6}
