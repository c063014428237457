# The random pod of seed 22.
# for 72s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "2s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 10
  activeDeadlineSeconds: 8
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, timeoutSeconds: 2, failureThreshold: 4}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 1, successThreshold: 3}
    lifecycle: {preStop: {exec: {command: [sleep, "11"]}}}
  - name: second
    image: "second:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 15, terminationGracePeriodSeconds: 9}
    lifecycle: {postStart: {exec: {command: [sleep, "8"]}}}
  - name: third
    image: "third:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 1, terminationGracePeriodSeconds: 1}
    lifecycle: {preStop: {sleep: {seconds: 6}}}
