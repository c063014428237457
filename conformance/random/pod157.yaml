# The random pod of seed 157.
# for 71s
# at 37s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "12s", kubetick.io/exit-code: "2", kubetick.io/answer-after: "2s", kubetick.io/hang-after: "15s", kubetick.io/stop-after: "10s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 15
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, timeoutSeconds: 4, successThreshold: 2}
