# A preStop hook fails.
# for 30s
# at 10s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "8s"}
spec: {containers: [{name: app, image: "app:1", lifecycle: {preStop: {exec: {command: ["false"]}}}}]}
