# The random pod of seed 214.
# for 54s
# at 24s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "16s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
  - name: init-2
    image: "init-2:1"
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 17; exit 1"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 14, periodSeconds: 10, timeoutSeconds: 3, successThreshold: 3}
    lifecycle: {preStop: {exec: {command: [sleep, "7"]}}}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 3, periodSeconds: 5, timeoutSeconds: 2, failureThreshold: 2}
    lifecycle: {preStop: {sleep: {seconds: 11}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 1, periodSeconds: 3}
    lifecycle: {postStart: {sleep: {seconds: 4}}, preStop: {exec: {command: [sleep, "11"]}}}
  - name: third
    image: "third:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 15}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 2, timeoutSeconds: 6, failureThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2, failureThreshold: 1}
