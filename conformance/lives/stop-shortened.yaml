# A second deletion shortens the grace period.
# for 50s
# at 1s: kubectl patch pod p -p {"metadata":{"finalizers":["example.com/keep"]}}
# at 10s: kubectl delete pod p --wait=false
# at 25s: kubectl delete pod p --wait=false --grace-period=10
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "never"}
spec: {terminationGracePeriodSeconds: 300, containers: [{name: app, image: "app:1", }]}
