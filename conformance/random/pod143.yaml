# The random pod of seed 143.
# for 75s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 8; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 1; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 26; exit 3"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 2}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1, failureThreshold: 4, successThreshold: 3}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 17; exit 1"]
    lifecycle: {preStop: {exec: {command: [sleep, "15"]}}}
