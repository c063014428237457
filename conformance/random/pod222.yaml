# The random pod of seed 222.
# for 73s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "12s", kubetick.io/stop-after: "6s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 15}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 4; exit 3"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 5}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7}
    lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
