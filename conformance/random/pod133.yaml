# The random pod of seed 133.
# for 58s
# at 9s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "15s", kubetick.io/stop-after: "5s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 12; exit 1"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 10, periodSeconds: 3, failureThreshold: 1}
    lifecycle: {preStop: {exec: {command: [sleep, "11"]}}}
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 8; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, timeoutSeconds: 5, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 6, periodSeconds: 15}
    lifecycle: {preStop: {sleep: {seconds: 3}}}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 10; exit 1"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, timeoutSeconds: 7, failureThreshold: 2}
