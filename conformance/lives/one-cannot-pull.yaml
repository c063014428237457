# One container cannot pull its image, and the other runs.
# for 25s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "missing:1", }, {name: other, image: "app:1", }]}
