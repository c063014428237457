# The random pod of seed 281.
# for 66s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/start-after: "12s", kubetick.io/answer-after: "3s", kubetick.io/stop-after: "7s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 3
  activeDeadlineSeconds: 5
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
