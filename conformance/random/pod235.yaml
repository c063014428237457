# The random pod of seed 235.
# for 58s
# at 11s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "16s", kubetick.io/stop-after: "5s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 27; exit 1"]
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 1}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 12, periodSeconds: 1}
    lifecycle: {postStart: {exec: {command: [sleep, "5"]}}}
  - name: third
    image: "third:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 6, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 5}
