# A liveness probe's delay, after a startup probe.
# for 70s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/hang-after: "12s"}
spec: {containers: [{name: app, image: "app:1", startupProbe: {exec: {command: [live]}, periodSeconds: 7}, livenessProbe: {exec: {command: [live]}, periodSeconds: 10, initialDelaySeconds: 25, failureThreshold: 1}}]}
