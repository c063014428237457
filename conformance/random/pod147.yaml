# The random pod of seed 147.
# for 62s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "24s", kubetick.io/stop-after: "12s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7, timeoutSeconds: 7, failureThreshold: 6, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2, failureThreshold: 1}
