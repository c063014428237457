# The random pod of seed 107.
# for 45s
# at 16s: kubectl annotate pod p kubetick.io/pull-
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/pull: "fail", kubetick.io/answer-after: "19s", kubetick.io/live-after: "9s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: "app:1"
    imagePullPolicy: Always
    command: [sh, -c, "sleep 15; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1, failureThreshold: 6}
    lifecycle: {preStop: {exec: {command: [sleep, "15"]}}}
  - name: second
    image: "second:1"
    imagePullPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 5, timeoutSeconds: 2, failureThreshold: 2}
  - name: third
    image: "third:1"
    imagePullPolicy: Always
    command: [sh, -c, "sleep 18; exit 1"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 12, periodSeconds: 5, timeoutSeconds: 6, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 15, timeoutSeconds: 5}
    lifecycle: {preStop: {exec: {command: [sleep, "4"]}}}
