# A restarted sidecar exits before its startup probe runs.
# for 75s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {initContainers: [{name: sidecar, image: "sidecar:1", restartPolicy: Always, command: [sh, -c, "sleep 17; exit 0"], startupProbe: {exec: {command: [live]}, periodSeconds: 15}}], containers: [{name: app, image: "app:1"}]}
