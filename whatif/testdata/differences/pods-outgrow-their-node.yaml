# Four pods request 128Mi, have no limit, and grow to 3Gi each on a node of 8Gi.
# They cannot all fit: the kubelet evicts some or the kernel kills them.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: pods-outgrow-their-node}
spec:
  duration: 10m
  nodes: [{count: 1, cpu: 4, memory: 8Gi}]
  manifests:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 4
      selector: {matchLabels: {app: web}}
      template:
        metadata:
          labels: {app: web}
          annotations: {kubetick.io/answer-after: 10s}
        spec:
          containers:
          - name: app
            image: web:v1
            ports: [{name: http, containerPort: 8080}]
            resources: {requests: {cpu: 100m, memory: 128Mi}}
            readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
  - apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
  actions:
  - {at: 2m, load: {target: deployment/web, metric: memory, value: 12Gi}}
  expect:
  - {target: deployment/web, measure: lowestAvailability, atMost: 75%}
