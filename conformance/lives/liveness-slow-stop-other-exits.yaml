# One container exits while a liveness kill of another takes its time.
# for 60s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/hang-after: "5s", kubetick.io/stop-after: "25s"}
spec: {containers: [{name: app, image: "app:1", livenessProbe: {exec: {command: [live]}, periodSeconds: 2}, readinessProbe: {exec: {command: [ready]}, periodSeconds: 2}}, {name: other, image: "app:1", command: [sh, -c, "sleep 20; exit 1"]}]}
