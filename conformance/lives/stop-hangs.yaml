# A program hangs while it stops.
# for 50s
# at 10s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "28s", kubetick.io/hang-after: "14s"}
spec: {containers: [{name: app, image: "app:1", readinessProbe: {exec: {command: [ready]}, periodSeconds: 3}}]}
