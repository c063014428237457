# The random pod of seed 108.
# for 47s
# at 17s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "6s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  activeDeadlineSeconds: 29
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 6; exit 0"]
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 3}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5}
    lifecycle: {preStop: {sleep: {seconds: 8}}}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    lifecycle: {preStop: {exec: {command: [sleep, "4"]}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7, failureThreshold: 6}
    lifecycle: {preStop: {sleep: {seconds: 13}}}
