# The random pod of seed 182.
# for 61s
# at 13s: kubectl annotate pod p kubetick.io/pull-
# at 30s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/pull: "fail", kubetick.io/answer-after: "14s", kubetick.io/stop-after: "4s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    imagePullPolicy: Always
    command: [sh, -c, "sleep 18; exit 1"]
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, timeoutSeconds: 4}
    lifecycle: {preStop: {exec: {command: [sleep, "10"]}}}
