# The image changes to one that cannot be pulled.
# for 45s
# at 10s: kubectl set image pod/p app=missing:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "app:1", }]}
