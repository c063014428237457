# The random pod of seed 43.
# for 63s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "7s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    lifecycle: {postStart: {exec: {command: [sleep, "7"]}}, preStop: {exec: {command: [sleep, "11"]}}}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2, failureThreshold: 1}
