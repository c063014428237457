# The random pod of seed 179.
# for 74s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "14s", kubetick.io/stop-after: "2s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 15
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 17; exit 0"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 7, periodSeconds: 3, failureThreshold: 6}
    lifecycle: {preStop: {sleep: {seconds: 4}}}
