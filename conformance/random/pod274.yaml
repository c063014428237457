# The random pod of seed 274.
# for 53s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/stop-after: "10s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 5; exit 0"]
  - name: init-2
    image: "init-2:1"
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 1, periodSeconds: 10, failureThreshold: 6}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 10, failureThreshold: 4}
