# A liveness kill under restartPolicy OnFailure.
# for 50s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "never", kubetick.io/live-after: "never"}
spec: {restartPolicy: OnFailure, containers: [{name: app, image: "app:1", livenessProbe: {exec: {command: [live]}, periodSeconds: 4}}]}
