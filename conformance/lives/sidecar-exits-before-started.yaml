# A sidecar exits again before its startup probe has passed.
# for 70s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {initContainers: [{name: sidecar, image: "sidecar:1", restartPolicy: Always, command: [sh, -c, "sleep 14; exit 0"], startupProbe: {exec: {command: [live]}, periodSeconds: 10}}], containers: [{name: app, image: "app:1", lifecycle: {postStart: {sleep: {seconds: 10}}}}]}
