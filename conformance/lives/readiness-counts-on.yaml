# Passes of a readiness probe are counted across a restart.
# for 65s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "35s"}
spec: {containers: [{name: app, image: "app:1", readinessProbe: {exec: {command: [ready]}, successThreshold: 4}}]}
