# The random pod of seed 37.
# for 45s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "3s", kubetick.io/exit-code: "0", kubetick.io/answer-after: "11s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: init-1
    image: "init-1:1"
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 1}
    lifecycle: {preStop: {sleep: {seconds: 3}}}
  containers:
  - name: app
    image: "app:1"
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, timeoutSeconds: 2, failureThreshold: 2}
