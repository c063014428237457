# A pod is deleted before its image could be pulled.
# for 25s
# at 1s: kubectl patch pod p -p {"metadata":{"finalizers":["example.com/keep"]}}
# at 10s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "missing:1", }]}
