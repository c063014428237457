# runAsNonRoot with user 0, in the pod's security context.
# for 12s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {securityContext: {runAsNonRoot: true, runAsUser: 0}, containers: [{name: app, image: "app:1", }]}
