# The random pod of seed 181.
# for 46s
# at 32s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
