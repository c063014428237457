# The random pod of seed 47.
# for 51s
# at 11s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "14s", kubetick.io/exit-code: "0", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    lifecycle: {postStart: {exec: {command: [sleep, "3"]}}, preStop: {exec: {command: [sleep, "4"]}}}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, failureThreshold: 4, successThreshold: 3}
    lifecycle: {preStop: {sleep: {seconds: 8}}}
  - name: third
    image: "third:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 11, periodSeconds: 7}
