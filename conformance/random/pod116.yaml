# The random pod of seed 116.
# for 70s
# at 27s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/start-after: "9s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    lifecycle: {preStop: {sleep: {seconds: 6}}}
