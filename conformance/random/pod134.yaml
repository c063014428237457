# The random pod of seed 134.
# for 52s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "14s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 24; exit 1"]
