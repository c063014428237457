# The random pod of seed 120.
# for 45s
# at 16s: kubectl annotate pod p kubetick.io/pull-
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "9s", kubetick.io/pull: "fail", kubetick.io/answer-after: "5s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    imagePullPolicy: Always
    command: [sh, -c, "sleep 3; exit 1"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 6, periodSeconds: 1, timeoutSeconds: 8}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 12, periodSeconds: 10, failureThreshold: 4}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2, failureThreshold: 1}
