# The random pod of seed 64.
# for 70s
# at 35s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, failureThreshold: 6, successThreshold: 3}
    lifecycle: {preStop: {sleep: {seconds: 9}}}
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 27; exit 1"]
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 7; exit 0"]
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 7}
