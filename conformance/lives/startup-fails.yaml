# A startup probe never passes.
# for 70s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/live-after: "never"}
spec: {containers: [{name: app, image: "app:1", startupProbe: {exec: {command: [live]}, periodSeconds: 5}}]}
