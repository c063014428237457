# A pod that is slow to stop passes its deadline.
# for 50s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "15s"}
spec: {activeDeadlineSeconds: 10, containers: [{name: app, image: "app:1", }]}
