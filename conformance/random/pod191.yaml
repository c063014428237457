# The random pod of seed 191.
# for 66s
# at 10s: kubectl annotate pod p kubetick.io/pull-
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/pull: "fail", kubetick.io/answer-after: "11s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    imagePullPolicy: Always
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, timeoutSeconds: 7}
  - name: second
    image: "second:1"
    imagePullPolicy: Always
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 4, failureThreshold: 2}
