# Two pods with no CPU limit share a single node of 2 cores and are offered 8 cores of work.
# The node can do a quarter of it, so most requests fail.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: overload-with-no-cpu-limit}
spec:
  duration: 5m
  nodes: [{count: 1, cpu: 2, memory: 8Gi}]
  manifests:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata:
          labels: {app: web}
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
  - {at: 1m, load: {target: deployment/web, metric: cpu, value: 8}}
  expect:
  - {target: service/web, measure: finalAvailability, atMost: 30%}
