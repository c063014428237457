# The random pod of seed 215.
# for 66s
# at 29s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/stop-after: "9s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    lifecycle: {preStop: {exec: {command: [sleep, "13"]}}}
