# The random pod of seed 86.
# for 66s
# at 8s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/live-after: "never", kubetick.io/hang-after: "8s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    lifecycle: {postStart: {exec: {command: [sleep, "7"]}}}
