# The random pod of seed 212.
# for 70s
# at 36s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/hang-after: "6s", kubetick.io/stop-after: "1s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 15
  activeDeadlineSeconds: 32
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, timeoutSeconds: 2}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    lifecycle: {preStop: {sleep: {seconds: 7}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 1, failureThreshold: 6}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 6, periodSeconds: 5, failureThreshold: 6, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 3}
    lifecycle: {preStop: {sleep: {seconds: 12}}}
  - name: third
    image: "third:1"
    command: [sleep, "3600"]
    lifecycle: {postStart: {exec: {command: [sleep, "10"]}}}
