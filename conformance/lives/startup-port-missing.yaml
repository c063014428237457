# A startup probe names a port that the container lacks.
# for 40s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "app:1", startupProbe: {tcpSocket: {port: http}, periodSeconds: 3}}]}
