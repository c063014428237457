# The image changes, changes back, and changes again.
# for 50s
# at 10s: kubectl set image pod/p app=app:2
# at 20s: kubectl set image pod/p app=app:1
# at 30s: kubectl set image pod/p app=app:3
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "app:1", }]}
