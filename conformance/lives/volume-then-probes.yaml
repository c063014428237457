# A startup probe in a pod that waited for a volume.
# for 60s
# at 10s: kubectl create secret generic s --from-literal=k=v
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {volumes: [{name: s, secret: {secretName: s}}], containers: [{name: app, image: "app:1", volumeMounts: [{name: s, mountPath: /s}], startupProbe: {exec: {command: [live]}, }}]}
