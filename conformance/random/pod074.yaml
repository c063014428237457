# The random pod of seed 74.
# for 54s
# at 27s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "23s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 2; exit 0"]
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    lifecycle: {preStop: {exec: {command: [sleep, "10"]}}}
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, failureThreshold: 4, successThreshold: 3}
