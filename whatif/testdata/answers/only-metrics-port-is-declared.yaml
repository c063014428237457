# nginx listens on 80 without declaring it; only the exporter sidecar declares its port.
# Declared ports are informational, so the Service works, and a hung exporter with no probe does not hurt web traffic.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: only-metrics-port-is-declared}
spec:
  duration: 5m
  nodes: [{count: 3, cpu: 4, memory: 16Gi}]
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
        spec:
          containers:
          - {name: exporter, image: "nginx-exporter:1.4", ports: [{name: metrics, containerPort: 9113}]}
          - name: app
            image: nginx:1.27
            resources: {requests: {cpu: 100m, memory: 128Mi}}
  - apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{port: 80}]}
  actions:
  - {behave: {pods: {container: exporter}, hangAfter: 2m}}
  expect:
  - {target: service/web, measure: failedRequests, atMost: 0%}
  - {target: service/web, measure: finalAvailability, atLeast: 100%}
