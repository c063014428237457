# An init container fails beside a sidecar, under restartPolicy Never.
# for 20s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {restartPolicy: Never, initContainers: [{name: sidecar, image: "app:1", restartPolicy: Always, }, {name: init, image: "app:1", command: [sh, -c, "sleep 5; exit 1"]}], containers: [{name: app, image: "app:1", }]}
