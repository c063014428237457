# A postStart hook fails under restartPolicy Never.
# for 25s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "never"}
spec: {restartPolicy: Never, containers: [{name: app, image: "app:1", lifecycle: {postStart: {exec: {command: ["false"]}}}}]}
