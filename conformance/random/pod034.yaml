# The random pod of seed 34.
# for 51s
# at 8s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "7s", kubetick.io/live-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 20; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "8"]}}}
