# The probes of a container that starts after an init container.
# for 50s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {initContainers: [{name: init, image: "app:1", command: [sh, -c, "sleep 6"]}], containers: [{name: app, image: "app:1", startupProbe: {exec: {command: [live]}, }, readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 8}}]}
