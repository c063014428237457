# The random pod of seed 68.
# for 46s
# at 20s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "23s", kubetick.io/hang-after: "25s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    lifecycle: {preStop: {exec: {command: [sleep, "10"]}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 12, periodSeconds: 7}
