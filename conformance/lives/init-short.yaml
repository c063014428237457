# Five init containers run for a second each.
# for 25s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {initContainers: [{name: init-0, image: "app:1", }, {name: init-1, image: "app:1", }, {name: init-2, image: "app:1", }, {name: init-3, image: "app:1", }, {name: init-4, image: "app:1", }], containers: [{name: app, image: "app:1", }]}
