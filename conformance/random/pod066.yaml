# The random pod of seed 66.
# for 61s
# at 5s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "7s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 2; exit 1"]
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1, failureThreshold: 1}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 20; exit 1"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 5}
    lifecycle: {preStop: {exec: {command: [sleep, "4"]}}}
