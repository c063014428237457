# The random pod of seed 77.
# for 70s
# at 17s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "4s", kubetick.io/exit-code: "1", kubetick.io/answer-after: "23s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 6}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 15, periodSeconds: 7}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2, terminationGracePeriodSeconds: 3}
