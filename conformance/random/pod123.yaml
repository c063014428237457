# The random pod of seed 123.
# for 66s
# at 7s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "25s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 3}
    lifecycle: {postStart: {exec: {command: [sleep, "7"]}}, preStop: {exec: {command: [sleep, "4"]}}}
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 1; exit 1"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 13, periodSeconds: 2, timeoutSeconds: 3}
    lifecycle: {preStop: {sleep: {seconds: 10}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 9, periodSeconds: 10, timeoutSeconds: 8}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, terminationGracePeriodSeconds: 4}
