# The random pod of seed 91.
# for 67s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 15
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
