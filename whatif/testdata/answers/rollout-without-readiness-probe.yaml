# With no probe new pods are Ready at once, so all old pods go within seconds.
# The program needs 30 s, so the Service is wholly down for about 25 s.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: rollout-without-readiness-probe}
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
          annotations: {kubetick.io/answer-after: 30s}
        spec:
          containers:
          - name: app
            image: web:v1
            ports: [{name: http, containerPort: 8080}]
            resources: {requests: {cpu: 100m, memory: 128Mi}}
  - apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
  actions:
  - {at: 2m, setImage: {target: deployment/web, images: {app: "web:v2"}}}
  expect:
  - {target: service/web, measure: lowestAvailability, atMost: 0%}
  - {target: service/web, measure: failedRequests, atLeast: 7%, atMost: 14%}
  - {target: deployment/web, measure: rolloutTime, atMost: 15s}
