# A pod is deleted while one container runs and another cannot pull.
# for 25s
# at 1s: kubectl patch pod p -p {"metadata":{"finalizers":["example.com/keep"]}}
# at 10s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {initContainers: [{name: init, image: "app:1", }], containers: [{name: app, image: "missing:1", }, {name: other, image: "app:1", }]}
