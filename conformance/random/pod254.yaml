# The random pod of seed 254.
# for 66s
# at 7s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "24s", kubetick.io/live-after: "never", kubetick.io/hang-after: "33s", kubetick.io/stop-after: "3s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 10}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, timeoutSeconds: 2, terminationGracePeriodSeconds: 2}
