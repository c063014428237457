# The random pod of seed 232.
# for 65s
# at 20s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/live-after: "16s", kubetick.io/hang-after: "29s", kubetick.io/stop-after: "11s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 8; exit 0"]
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 27; exit 0"]
    lifecycle: {preStop: {exec: {command: [sleep, "12"]}}}
  - name: second
    image: "second:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 2, failureThreshold: 4}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 15, periodSeconds: 15, timeoutSeconds: 3, failureThreshold: 6, successThreshold: 3}
