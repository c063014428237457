# activeDeadlineSeconds ends a pod that cannot pull its image.
# for 25s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {activeDeadlineSeconds: 10, containers: [{name: app, image: "missing:1", }]}
