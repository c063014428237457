# The random pod of seed 151.
# for 54s
# at 18s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "17s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 15
  activeDeadlineSeconds: 20
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 7; exit 0"]
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 10; exit 1"]
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 2, periodSeconds: 1}
    lifecycle: {postStart: {exec: {command: [sleep, "4"]}}, preStop: {sleep: {seconds: 6}}}
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 5, periodSeconds: 3, timeoutSeconds: 2, failureThreshold: 4}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 15, timeoutSeconds: 8}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 11; exit 1"]
    livenessProbe: {exec: {command: [live]}, periodSeconds: 15}
  - name: third
    image: "third:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, failureThreshold: 4, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 4, periodSeconds: 5}
