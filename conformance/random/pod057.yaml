# The random pod of seed 57.
# for 63s
# at 19s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "18s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    lifecycle: {postStart: {exec: {command: [sleep, "7"]}}, preStop: {exec: {command: [sleep, "10"]}}}
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    livenessProbe: {exec: {command: [live]}, periodSeconds: 3, terminationGracePeriodSeconds: 7}
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    lifecycle: {preStop: {sleep: {seconds: 15}}}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 5, periodSeconds: 15, failureThreshold: 1}
