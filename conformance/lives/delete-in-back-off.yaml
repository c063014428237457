# A pod is deleted while it waits to restart.
# for 30s
# at 1s: kubectl patch pod p -p {"metadata":{"finalizers":["example.com/keep"]}}
# at 15s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "app:1", command: [sh, -c, "sleep 4; exit 3"]}]}
