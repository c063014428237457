# The random pod of seed 286.
# for 56s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/start-after: "4s", kubetick.io/answer-after: "5s", kubetick.io/hang-after: "22s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    lifecycle: {preStop: {sleep: {seconds: 9}}}
