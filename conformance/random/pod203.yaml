# The random pod of seed 203.
# for 70s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/live-after: "never", kubetick.io/stop-after: "1s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 7, periodSeconds: 15, successThreshold: 2}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10}
  - name: third
    image: "third:1"
    command: [sh, -c, "sleep 21; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5}
