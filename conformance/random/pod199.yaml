# The random pod of seed 199.
# for 58s
# at 7s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "20s", kubetick.io/answer-after: "14s", kubetick.io/stop-after: "7s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 1; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 2; exit 0"]
  - name: init-3
    image: "init-3:1"
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, timeoutSeconds: 3, failureThreshold: 1}
    lifecycle: {preStop: {exec: {command: [sleep, "6"]}}}
