# A liveness probe names a port that the container lacks.
# for 50s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "app:1", livenessProbe: {httpGet: {port: http}, periodSeconds: 3}}]}
