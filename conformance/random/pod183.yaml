# The random pod of seed 183.
# for 65s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "19s", kubetick.io/stop-after: "7s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 18; exit 3"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 15, failureThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 13, periodSeconds: 7, failureThreshold: 6, terminationGracePeriodSeconds: 9}
    lifecycle: {preStop: {sleep: {seconds: 9}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, timeoutSeconds: 7, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7, failureThreshold: 1, terminationGracePeriodSeconds: 3}
