# The random pod of seed 18.
# for 59s
# at 30s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/stop-after: "5s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 12; exit 3"]
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 5, failureThreshold: 1, terminationGracePeriodSeconds: 4}
    lifecycle: {preStop: {exec: {command: [sleep, "13"]}}}
