# A pod is deleted during its postStart hook.
# for 35s
# at 1s: kubectl patch pod p -p {"metadata":{"finalizers":["example.com/keep"]}}
# at 8s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "app:1", lifecycle: {postStart: {sleep: {seconds: 20}}}}]}
