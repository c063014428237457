# The random pod of seed 67.
# for 64s
# at 26s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "5s", kubetick.io/exit-code: "1"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 10
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, timeoutSeconds: 5, failureThreshold: 6, successThreshold: 2}
    lifecycle: {preStop: {sleep: {seconds: 8}}}
