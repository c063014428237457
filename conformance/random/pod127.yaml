# The random pod of seed 127.
# for 75s
# at 18s: kubectl annotate pod p kubetick.io/pull-
# at 48s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/pull: "fail", kubetick.io/answer-after: "21s", kubetick.io/live-after: "14s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 15
  containers:
  - name: app
    image: "app:1"
    imagePullPolicy: Always
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 3, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 6, periodSeconds: 1, failureThreshold: 2}
