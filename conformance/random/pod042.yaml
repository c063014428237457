# The random pod of seed 42.
# for 66s
# at 4s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "7s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 5; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 16; exit 3"]
