# A container with a liveness probe crashes.
# for 110s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "3s", kubetick.io/exit-code: "1"}
spec: {containers: [{name: app, image: "app:1", livenessProbe: {exec: {command: [live]}, periodSeconds: 15}}]}
