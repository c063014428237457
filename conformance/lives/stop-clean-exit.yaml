# A program that ignores SIGTERM ends by itself within the grace period.
# for 30s
# at 1s: kubectl patch pod p -p {"metadata":{"finalizers":["example.com/keep"]}}
# at 10s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "never"}
spec: {containers: [{name: app, image: "app:1", command: [sh, -c, "sleep 15"]}]}
