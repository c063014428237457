# An ephemeral container exits, and the pod runs on.
# for 30s
# at 8s: kubectl debug p --image=tools:1 --container=debugger --profile=general --quiet -- sleep 5
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "app:1", }]}
