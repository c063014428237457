# The random pod of seed 104.
# for 59s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "2s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 10}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 10, periodSeconds: 7, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 3, timeoutSeconds: 6, failureThreshold: 6, terminationGracePeriodSeconds: 10}
    lifecycle: {preStop: {exec: {command: [sleep, "7"]}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 7, periodSeconds: 3, failureThreshold: 4, terminationGracePeriodSeconds: 4}
  - name: third
    image: "third:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 4, terminationGracePeriodSeconds: 6}
