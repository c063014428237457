# The image changes while the container waits to restart.
# for 60s
# at 35s: kubectl set image pod/p app=app:3
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "app:1", command: [sh, -c, "sleep 4; exit 1"]}]}
