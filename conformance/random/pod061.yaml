# The random pod of seed 61.
# for 62s
# at 5s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "22s", kubetick.io/answer-after: "16s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 28; exit 1"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 6, terminationGracePeriodSeconds: 6}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 8, periodSeconds: 2, timeoutSeconds: 4}
    lifecycle: {preStop: {sleep: {seconds: 5}}}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 14, periodSeconds: 3}
