# The deadline finds a container backing off.
# for 35s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "2s", kubetick.io/exit-code: "1"}
spec: {activeDeadlineSeconds: 12, containers: [{name: app, image: "app:1"}]}
