# The random pod of seed 217.
# for 63s
# at 10s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/hang-after: "25s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 5; exit 0"]
  containers:
  - name: app
    image: "app:1"
