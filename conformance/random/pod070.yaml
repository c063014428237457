# The random pod of seed 70.
# for 62s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/live-after: "22s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 6; exit 0"]
  - name: init-2
    image: "init-2:1"
  containers:
  - name: app
    image: "app:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 24; exit 3"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, timeoutSeconds: 6, failureThreshold: 1, successThreshold: 3}
    lifecycle: {preStop: {sleep: {seconds: 11}}}
