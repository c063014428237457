# A postStart hook fails.
# for 60s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "app:1", lifecycle: {postStart: {exec: {command: ["false"]}}}}]}
