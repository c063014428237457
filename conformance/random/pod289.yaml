# The random pod of seed 289.
# for 63s
# at 9s: kubectl annotate pod p kubetick.io/pull-
# at 17s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "10s", kubetick.io/pull: "fail", kubetick.io/answer-after: "4s", kubetick.io/live-after: "never", kubetick.io/stop-after: "8s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    imagePullPolicy: Always
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 7, failureThreshold: 1}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 8, periodSeconds: 15, failureThreshold: 4, successThreshold: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
  - name: second
    image: "second:1"
    imagePullPolicy: Always
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 13, periodSeconds: 3, timeoutSeconds: 8}
