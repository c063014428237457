# Three pods limited to 500m carry 1400m; after one node dies two can give only 1000m.
# Anti-affinity leaves no room for a third, so about 71% of requests are answered for good.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: overload-after-losing-a-node}
spec:
  duration: 12m
  nodes: [{count: 3, cpu: 4, memory: 16Gi}]
  manifests:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      selector: {matchLabels: {app: web}}
      template:
        metadata:
          labels: {app: web}
        spec:
          affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}
          containers:
          - name: app
            image: web:v1
            ports: [{name: http, containerPort: 8080}]
            resources: {requests: {cpu: 250m, memory: 256Mi}, limits: {cpu: 500m, memory: 512Mi}}
            readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
  - apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
  actions:
  - {load: {target: deployment/web, metric: cpu, value: 1400m}}
  - {at: 2m, failNodes: {target: node-1}}
  expect:
  - {target: service/web, measure: finalAvailability, atLeast: 68%, atMost: 74%}
  - {target: service/web, measure: lowestAvailability, atLeast: 60%, atMost: 74%}
