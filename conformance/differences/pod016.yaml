# The random pod of seed 16.
# for 67s
# at 5s: kubectl delete pod p --wait=false --grace-period=15
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "19s", kubetick.io/exit-code: "2", kubetick.io/answer-after: "2s", kubetick.io/stop-after: "7s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 4}
    lifecycle: {preStop: {exec: {command: [sleep, "9"]}}}
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 5, failureThreshold: 4}
