# The random pod of seed 20.
# for 73s
# at 32s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "21s", kubetick.io/answer-after: "24s", kubetick.io/hang-after: "31s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 6}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 14, periodSeconds: 10, terminationGracePeriodSeconds: 7}
    lifecycle: {preStop: {sleep: {seconds: 1}}}
  - name: init-2
    image: "init-2:1"
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 6; exit 0"]
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 3, failureThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 7, periodSeconds: 15, failureThreshold: 4}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 12, periodSeconds: 10, timeoutSeconds: 5}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 10, failureThreshold: 6}
    lifecycle: {postStart: {sleep: {seconds: 1}}}
  - name: third
    image: "third:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, failureThreshold: 4, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 1, periodSeconds: 5}
    lifecycle: {preStop: {exec: {command: [sleep, "6"]}}}
