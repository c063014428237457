# Liveness kills back off as crashes do.
# for 130s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/live-after: "never"}
spec: {containers: [{name: app, image: "app:1", livenessProbe: {exec: {command: [live]}, periodSeconds: 3}, readinessProbe: {exec: {command: [ready]}, periodSeconds: 2}}]}
