# The random pod of seed 12.
# for 73s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "5s", kubetick.io/live-after: "never", kubetick.io/hang-after: "32s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: init-1
    image: "init-1:1"
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, successThreshold: 2}
    lifecycle: {postStart: {exec: {command: [sleep, "5"]}}}
