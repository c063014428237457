# The random pod of seed 296.
# for 53s
# at 7s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1, failureThreshold: 4, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 6, periodSeconds: 7, failureThreshold: 6}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, failureThreshold: 6, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 5, terminationGracePeriodSeconds: 6}
    lifecycle: {postStart: {exec: {command: [sleep, "9"]}}}
