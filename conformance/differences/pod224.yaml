# The random pod of seed 224.
# for 56s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "14s", kubetick.io/exit-code: "1", kubetick.io/answer-after: "12s", kubetick.io/hang-after: "29s", kubetick.io/stop-after: "9s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 7, periodSeconds: 10, timeoutSeconds: 3, failureThreshold: 6, successThreshold: 2}
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    lifecycle: {postStart: {exec: {command: [sleep, "9"]}}}
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, failureThreshold: 2}
    lifecycle: {postStart: {exec: {command: [sleep, "10"]}}}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7, failureThreshold: 2, successThreshold: 3}
    lifecycle: {preStop: {sleep: {seconds: 6}}}
  - name: third
    image: "third:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 15, terminationGracePeriodSeconds: 7}
