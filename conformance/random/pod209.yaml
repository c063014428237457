# The random pod of seed 209.
# for 50s
# at 33s: kubectl delete pod p --wait=false --grace-period=12
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/hang-after: "21s", kubetick.io/stop-after: "5s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 6; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, timeoutSeconds: 2, failureThreshold: 6}
