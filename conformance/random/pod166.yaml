# The random pod of seed 166.
# for 72s
# at 26s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "3s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    lifecycle: {postStart: {exec: {command: [sleep, "8"]}}}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 7, periodSeconds: 5, timeoutSeconds: 7}
    lifecycle: {postStart: {exec: {command: [sleep, "7"]}}, preStop: {exec: {command: [sleep, "7"]}}}
  - name: third
    image: "third:1"
    command: [sh, -c, "sleep 3; exit 0"]
    lifecycle: {postStart: {exec: {command: [sleep, "9"]}}}
