# The deadline passes while a deleted pod stops cleanly.
# for 40s
# at 1s: kubectl patch pod p -p {"metadata":{"finalizers":["example.com/keep"]}}
# at 8s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "20s", kubetick.io/stop-after: never}
spec: {activeDeadlineSeconds: 14, containers: [{name: app, image: "app:1"}]}
