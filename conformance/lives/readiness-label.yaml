# A label changes between two ticks of a slow readiness probe.
# for 40s
# at 15s: kubectl label pod p a=b
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "8s"}
spec: {containers: [{name: app, image: "app:1", readinessProbe: {exec: {command: [ready]}, periodSeconds: 60}}]}
