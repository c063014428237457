# The environment names a key of a missing Secret.
# for 15s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "app:1", env: [{name: K, valueFrom: {secretKeyRef: {name: s, key: k}}}]}]}
