# The random pod of seed 276.
# for 47s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "3s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 1; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 4; exit 3"]
  - name: second
    image: "second:1"
