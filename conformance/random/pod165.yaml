# The random pod of seed 165.
# for 59s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "4s", kubetick.io/answer-after: "19s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 4; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, failureThreshold: 1, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, timeoutSeconds: 2, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 3, periodSeconds: 15, timeoutSeconds: 5, terminationGracePeriodSeconds: 8}
  - name: third
    image: "third:1"
    command: [sh, -c, "sleep 23; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 4, periodSeconds: 10, timeoutSeconds: 6}
    lifecycle: {preStop: {exec: {command: [sleep, "11"]}}}
