# db-2 cannot pull the new image, and an undo does not replace a pod that is not Ready.
# Two of three serve until that pod is deleted by hand.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: statefulset-undo-after-bad-image}
spec:
  duration: 10m
  nodes: [{count: 3, cpu: 4, memory: 16Gi}]
  manifests:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 3
      serviceName: db
      volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}]
      selector: {matchLabels: {app: db}}
      template:
        metadata:
          labels: {app: db}
        spec:
          containers:
          - name: app
            image: db:v1
            ports: [{name: http, containerPort: 8080}]
            resources: {requests: {cpu: 100m, memory: 128Mi}}
            readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
            volumeMounts: [{name: data, mountPath: /data}]
  actions:
  - {behave: {pods: {image: "db:typo"}, pull: fail}}
  - {at: 2m, setImage: {target: statefulset/db, images: {app: "db:typo"}}}
  - {at: 4m, undo: {target: statefulset/db}}
  variants:
  - name: undo
    expect:
    - {target: statefulset/db, measure: finalAvailability, atLeast: 66%, atMost: 67%}
  - name: and-delete
    actions:
    - {at: 6m, delete: {target: pod/db-2}}
    expect:
    - {target: statefulset/db, measure: finalAvailability, atLeast: 100%}
    - {target: statefulset/db, measure: recoveryTime, atLeast: 4m, atMost: 4m30s}
