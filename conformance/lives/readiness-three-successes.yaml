# A readiness probe needs three successes.
# for 50s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "app:1", readinessProbe: {exec: {command: [ready]}, successThreshold: 3}}]}
