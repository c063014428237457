# The random pod of seed 1.
# for 68s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "27s", kubetick.io/exit-code: "1", kubetick.io/live-after: "never", kubetick.io/stop-after: "12s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  activeDeadlineSeconds: 12
  initContainers:
  - name: init-1
    image: "init-1:1"
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7, failureThreshold: 4}
  - name: init-3
    image: "init-3:1"
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 5, periodSeconds: 5, failureThreshold: 4, successThreshold: 2}
  - name: second
    image: "second:1"
    lifecycle: {postStart: {exec: {command: [sleep, "10"]}}}
