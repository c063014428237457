# The random pod of seed 138.
# for 54s
# at 21s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "25s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 6, failureThreshold: 1, successThreshold: 2}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 27; exit 3"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, terminationGracePeriodSeconds: 10}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15}
    lifecycle: {preStop: {exec: {command: [sleep, "12"]}}}
