# The random pod of seed 249.
# for 55s
# at 33s: kubectl delete pod p --wait=false --grace-period=10
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "14s", kubetick.io/live-after: "never", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 16; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, successThreshold: 3}
    lifecycle: {preStop: {exec: {command: [sleep, "4"]}}}
