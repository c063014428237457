# A startup probe in a pod whose sandbox takes 14 s.
# for 45s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/start-after: "14s"}
spec: {containers: [{name: app, image: "app:1", startupProbe: {exec: {command: [live]}, }}]}
