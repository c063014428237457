# The random pod of seed 94.
# for 57s
# at 27s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "11s", kubetick.io/exit-code: "2", kubetick.io/answer-after: "3s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, timeoutSeconds: 5}
