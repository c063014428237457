# A slow readiness probe, beside a container that restarts.
# for 70s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "app:1", readinessProbe: {exec: {command: [ready]}, periodSeconds: 60, initialDelaySeconds: 10}}, {name: other, image: "app:1", command: [sh, -c, "sleep 20; exit 1"]}]}
