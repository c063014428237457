# The random pod of seed 75.
# for 72s
# at 9s: kubectl annotate pod p kubetick.io/pull-
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/pull: "fail"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    imagePullPolicy: Always
    livenessProbe: {exec: {command: [live]}, periodSeconds: 1}
    lifecycle: {preStop: {exec: {command: [sleep, "7"]}}}
