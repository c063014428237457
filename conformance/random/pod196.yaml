# The random pod of seed 196.
# for 64s
# at 17s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "9s", kubetick.io/stop-after: "10s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 10
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 7, terminationGracePeriodSeconds: 9}
