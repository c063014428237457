# The random pod of seed 90.
# for 65s
# at 8s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/start-after: "5s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 15
  activeDeadlineSeconds: 16
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 12; exit 1"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 2, failureThreshold: 2}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, failureThreshold: 6}
    lifecycle: {preStop: {sleep: {seconds: 9}}}
