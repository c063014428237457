# The random pod of seed 188.
# for 47s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "2s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7, failureThreshold: 2}
    lifecycle: {postStart: {exec: {command: [sleep, "3"]}}}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 16; exit 3"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 1, periodSeconds: 10, failureThreshold: 1}
