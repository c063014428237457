# The random pod of seed 198.
# for 61s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 15
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 1, periodSeconds: 3, failureThreshold: 4}
    lifecycle: {preStop: {sleep: {seconds: 5}}}
