# A postStart hook runs again at a restart.
# for 50s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "app:1", command: [sh, -c, "sleep 20; exit 1"], lifecycle: {postStart: {sleep: {seconds: 8}}}}]}
