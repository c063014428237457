# The random pod of seed 255.
# for 52s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/live-after: "5s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 2; exit 0"]
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1, timeoutSeconds: 6}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 10}
    lifecycle: {postStart: {exec: {command: [sleep, "3"]}}}
