# The random pod of seed 177.
# for 70s
# at 13s: kubectl annotate pod p kubetick.io/pull-
# at 20s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "12s", kubetick.io/pull: "fail", kubetick.io/live-after: "never", kubetick.io/hang-after: "27s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    imagePullPolicy: Always
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 1, failureThreshold: 2, terminationGracePeriodSeconds: 8}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 14, periodSeconds: 1, timeoutSeconds: 4, failureThreshold: 4, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 5, terminationGracePeriodSeconds: 4}
