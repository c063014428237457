# One of three nodes dies while all pods are still in their 60 s start.
# Its pod never got traffic, so no request fails; it is replaced after about 355 s and then all serve.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: node-dies-while-pods-start}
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
          annotations: {kubetick.io/answer-after: 60s}
        spec:
          affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}}]}}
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
  - {at: 20s, failNodes: {target: node-1}}
  expect:
  - {target: service/web, measure: failedRequests, atMost: 0%}
  - {target: deployment/web, measure: finalAvailability, atLeast: 100%}
  - {target: deployment/web, measure: lowestAvailability, atLeast: 65%, atMost: 68%}
  - {target: deployment/web, measure: recoveryTime, atLeast: 5m45s, atMost: 7m15s}
