# The random pod of seed 25.
# for 45s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "7s", kubetick.io/hang-after: "5s", kubetick.io/stop-after: "8s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 3; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, timeoutSeconds: 4}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 15, terminationGracePeriodSeconds: 4}
    lifecycle: {postStart: {sleep: {seconds: 1}}, preStop: {exec: {command: [sleep, "15"]}}}
