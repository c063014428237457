# The random pod of seed 7.
# for 49s
# at 2s: kubectl annotate pod p kubetick.io/pull-
# at 7s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/pull: "fail", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    imagePullPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 1, failureThreshold: 1}
