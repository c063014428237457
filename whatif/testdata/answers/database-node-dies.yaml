# A StatefulSet pod on a dead node stays Terminating and is never replaced.
# The out-of-service taint after 2 minutes frees pod and disk, and it is back within about a minute more.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: database-node-dies}
spec:
  duration: 20m
  nodes: [{count: 1, zone: a}]
  manifests:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 1
      serviceName: db
      volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}]
      selector: {matchLabels: {app: db}}
      template:
        metadata:
          labels: {app: db}
          annotations: {kubetick.io/answer-after: 15s}
        spec:
          containers:
          - name: app
            image: db:v1
            ports: [{name: http, containerPort: 8080}]
            resources: {requests: {cpu: 100m, memory: 128Mi}}
            readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
            volumeMounts: [{name: data, mountPath: /data}]
  actions:
  - {at: 1m, addNodes: {count: 1, zone: a}}
  - {at: 2m, failNodes: {target: node-1}}
  variants:
  - name: wait
    expect:
    - {target: statefulset/db, measure: finalAvailability, atMost: 0%}
  - name: out-of-service
    actions:
    - {at: 4m, taint: {target: node-1, taints: ["node.kubernetes.io/out-of-service=nodeshutdown:NoExecute"]}}
    expect:
    - {target: statefulset/db, measure: recoveryTime, atLeast: 2m15s, atMost: 3m30s}
