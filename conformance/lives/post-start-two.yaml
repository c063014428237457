# The postStart hooks of two containers run in turn.
# for 40s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {containers: [{name: app, image: "app:1", lifecycle: {postStart: {sleep: {seconds: 8}}}, readinessProbe: {exec: {command: [ready]}, }}, {name: other, image: "app:1", lifecycle: {postStart: {sleep: {seconds: 8}}}, startupProbe: {exec: {command: [live]}, }}]}
