# A grace period of 1 s, and a program that needs 1.5 s.
# for 25s
# at 1s: kubectl patch pod p -p {"metadata":{"finalizers":["example.com/keep"]}}
# at 10s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "1500ms"}
spec: {terminationGracePeriodSeconds: 1, containers: [{name: app, image: "app:1", }]}
