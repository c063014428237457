# The random pod of seed 265.
# for 58s
# at 24s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "10s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 27; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 1, periodSeconds: 5, timeoutSeconds: 5}
    lifecycle: {preStop: {exec: {command: [sleep, "15"]}}}
