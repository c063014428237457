# The random pod of seed 194.
# for 48s
# at 36s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "23s", kubetick.io/exit-code: "1", kubetick.io/start-after: "10s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 11, periodSeconds: 5, failureThreshold: 1}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, failureThreshold: 4}
  - name: third
    image: "third:1"
    startupProbe: {exec: {command: [live]}, periodSeconds: 7}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 5, periodSeconds: 2, failureThreshold: 4}
    lifecycle: {preStop: {exec: {command: [sleep, "10"]}}}
