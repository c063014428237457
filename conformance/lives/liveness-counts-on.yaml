# Failures of a liveness probe are counted across a restart.
# for 60s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/live-after: never, kubetick.io/run-for: "25s"}
spec: {containers: [{name: app, image: "app:1", livenessProbe: {exec: {command: [live]}}}]}
