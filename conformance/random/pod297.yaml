# The random pod of seed 297.
# for 68s
# at 33s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 15
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2, timeoutSeconds: 7, failureThreshold: 1}
    lifecycle: {preStop: {exec: {command: [sleep, "9"]}}}
