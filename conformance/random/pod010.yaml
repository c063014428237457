# The random pod of seed 10.
# for 52s
# at 33s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/hang-after: "27s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  activeDeadlineSeconds: 24
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 4, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 8, periodSeconds: 10}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 20; exit 3"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, timeoutSeconds: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "10"]}}}
  - name: third
    image: "third:1"
    command: [sh, -c, "sleep 17; exit 3"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 10, failureThreshold: 6}
    lifecycle: {preStop: {exec: {command: [sleep, "9"]}}}
