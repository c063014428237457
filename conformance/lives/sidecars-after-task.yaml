# A task ends, and its two sidecars are stopped.
# for 50s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {restartPolicy: Never, initContainers: [{name: sidecar-a, image: "app:1", restartPolicy: Always, lifecycle: {preStop: {sleep: {seconds: 12}}}}, {name: sidecar-b, image: "app:1", restartPolicy: Always, }], containers: [{name: app, image: "app:1", command: [sh, -c, "sleep 8"]}]}
