# The random pod of seed 150.
# for 70s
# at 24s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "15s", kubetick.io/exit-code: "0", kubetick.io/stop-after: "11s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: "app:1"
    lifecycle: {postStart: {exec: {command: [sleep, "10"]}}, preStop: {exec: {command: [sleep, "9"]}}}
  - name: second
    image: "second:1"
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 13, periodSeconds: 3, failureThreshold: 4}
