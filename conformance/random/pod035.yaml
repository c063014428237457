# The random pod of seed 35.
# for 72s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "8s", kubetick.io/live-after: "never", kubetick.io/hang-after: "21s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 6; exit 0"]
  containers:
  - name: app
    image: "app:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2, failureThreshold: 4, terminationGracePeriodSeconds: 1}
    lifecycle: {preStop: {sleep: {seconds: 3}}}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10}
    lifecycle: {preStop: {exec: {command: [sleep, "11"]}}}
