# The random pod of seed 84.
# for 74s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/pull: "fail", kubetick.io/answer-after: "12s", kubetick.io/live-after: "3s", kubetick.io/stop-after: "1s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 10
  containers:
  - name: app
    image: "app:1"
    imagePullPolicy: Always
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 12, periodSeconds: 5, failureThreshold: 4}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 1}
    lifecycle: {preStop: {exec: {command: [sleep, "1"]}}}
