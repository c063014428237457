# The random pod of seed 89.
# for 65s
# at 4s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 6, periodSeconds: 3, failureThreshold: 6, terminationGracePeriodSeconds: 4}
