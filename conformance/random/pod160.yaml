# The random pod of seed 160.
# for 54s
# at 2s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "6s", kubetick.io/hang-after: "18s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1, timeoutSeconds: 7}
    lifecycle: {preStop: {exec: {command: [sleep, "4"]}}}
