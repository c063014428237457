# The random pod of seed 144.
# for 69s
# at 25s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "19s", kubetick.io/exit-code: "0", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
