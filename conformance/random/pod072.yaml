# The random pod of seed 72.
# for 74s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "5s", kubetick.io/exit-code: "2", kubetick.io/answer-after: "13s", kubetick.io/live-after: "never", kubetick.io/hang-after: "10s", kubetick.io/stop-after: "9s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: "app:1"
