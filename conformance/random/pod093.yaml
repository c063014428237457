# The random pod of seed 93.
# for 47s
# at 31s: kubectl delete pod p --wait=false --grace-period=13
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "never"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, timeoutSeconds: 7}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, timeoutSeconds: 3, failureThreshold: 2, successThreshold: 2}
  - name: init-2
    image: "init-2:1"
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    lifecycle: {preStop: {sleep: {seconds: 10}}}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 4, periodSeconds: 7, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 1}
    lifecycle: {preStop: {sleep: {seconds: 14}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 6}
