# A new image restarts the container under restartPolicy Never too.
# for 30s
# at 10s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "never"}
spec: {restartPolicy: Never, containers: [{name: app, image: "app:1", }]}
