# A sidecar restarts in the sync that changes another container's image.
# for 65s
# at 5s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {initContainers: [{name: sidecar, image: "sidecar:1", restartPolicy: Always, command: [sh, -c, "sleep 8; exit 0"]}], containers: [{name: app, image: "app:1", lifecycle: {postStart: {sleep: {seconds: 10}}}}]}
