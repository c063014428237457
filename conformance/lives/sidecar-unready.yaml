# A sidecar's readiness probe holds the pod's readiness, and not its start.
# for 30s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {initContainers: [{name: sidecar, image: "app:1", restartPolicy: Always, readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 15}}], containers: [{name: app, image: "app:1", }]}
