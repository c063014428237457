# The random pod of seed 195.
# for 47s
# at 28s: kubectl delete pod p --wait=false --grace-period=18
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/hang-after: "15s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 3; exit 0"]
  containers:
  - name: app
    image: "app:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 4, terminationGracePeriodSeconds: 5}
