# A program passes its startup probe long before it is ready.
# for 50s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "12s"}
spec: {containers: [{name: app, image: "app:1", startupProbe: {exec: {command: [live]}, periodSeconds: 7}, readinessProbe: {exec: {command: [ready]}, periodSeconds: 15}}]}
