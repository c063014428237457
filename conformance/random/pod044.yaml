# The random pod of seed 44.
# for 46s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/start-after: "5s", kubetick.io/answer-after: "3s", kubetick.io/hang-after: "6s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10}
  - name: init-2
    image: "init-2:1"
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 4; exit 0"]
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, successThreshold: 3}
    lifecycle: {preStop: {exec: {command: [sleep, "1"]}}}
  - name: second
    image: "second:1"
    lifecycle: {postStart: {exec: {command: [sleep, "2"]}}, preStop: {exec: {command: [sleep, "3"]}}}
