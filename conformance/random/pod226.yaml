# The random pod of seed 226.
# for 47s
# at 16s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 3; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 1; exit 0"]
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, timeoutSeconds: 2, failureThreshold: 1}
    lifecycle: {preStop: {exec: {command: [sleep, "14"]}}}
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 5, failureThreshold: 4}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 8, failureThreshold: 2}
  - name: second
    image: "second:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2, terminationGracePeriodSeconds: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "9"]}}}
