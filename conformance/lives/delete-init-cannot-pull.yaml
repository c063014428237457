# A pod is deleted before its init container's image could be pulled.
# for 25s
# at 1s: kubectl patch pod p -p {"metadata":{"finalizers":["example.com/keep"]}}
# at 10s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {initContainers: [{name: init, image: "missing:1", }], containers: [{name: app, image: "app:1", }]}
