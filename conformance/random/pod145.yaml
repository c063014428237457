# The random pod of seed 145.
# for 46s
# at 9s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "6s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: "app:1"
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 2, periodSeconds: 5}
    lifecycle: {postStart: {exec: {command: [sleep, "6"]}}, preStop: {exec: {command: [sleep, "13"]}}}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 1, periodSeconds: 5, failureThreshold: 6}
    lifecycle: {postStart: {sleep: {seconds: 3}}}
  - name: third
    image: "third:1"
    command: [sh, -c, "sleep 5; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, failureThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7, timeoutSeconds: 8}
    lifecycle: {postStart: {exec: {command: [sleep, "7"]}}}
