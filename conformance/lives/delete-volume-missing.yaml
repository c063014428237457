# A pod is deleted while it waits for a volume.
# for 40s
# at 1s: kubectl patch pod p -p {"metadata":{"finalizers":["example.com/keep"]}}
# at 10s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {volumes: [{name: s, secret: {secretName: s}}], containers: [{name: app, image: "app:1", volumeMounts: [{name: s, mountPath: /s}]}]}
