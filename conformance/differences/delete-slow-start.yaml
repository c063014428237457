# A pod is deleted while its sandbox is made.
# for 35s
# at 1s: kubectl patch pod p -p {"metadata":{"finalizers":["example.com/keep"]}}
# at 8s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/start-after: "20s"}
spec: {containers: [{name: app, image: "app:1", }]}
