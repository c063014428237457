# The random pod of seed 207.
# for 60s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/live-after: "never", kubetick.io/stop-after: "4s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 1, periodSeconds: 2, failureThreshold: 1}
    lifecycle: {postStart: {exec: {command: [sleep, "6"]}}}
