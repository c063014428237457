# A container whose image has no tag crashes and restarts.
# for 30s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "app", command: [sh, -c, "sleep 10; exit 1"]}]}
