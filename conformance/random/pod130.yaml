# The random pod of seed 130.
# for 72s
# at 10s: kubectl delete pod p --wait=false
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
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 7; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 5; exit 0"]
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10}
    lifecycle: {preStop: {exec: {command: [sleep, "6"]}}}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 23; exit 1"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, timeoutSeconds: 5}
    lifecycle: {preStop: {exec: {command: [sleep, "7"]}}}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 24; exit 1"]
