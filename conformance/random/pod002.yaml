# The random pod of seed 2.
# for 63s
# at 16s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "20s", kubetick.io/answer-after: "7s", kubetick.io/live-after: "11s", kubetick.io/stop-after: "3s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 1
  activeDeadlineSeconds: 12
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 2; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 1, periodSeconds: 3, failureThreshold: 2, successThreshold: 3}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10}
  - name: third
    image: "third:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 4, periodSeconds: 2, terminationGracePeriodSeconds: 4}
