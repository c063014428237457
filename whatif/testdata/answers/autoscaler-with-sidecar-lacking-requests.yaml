# A sidecar with no CPU request makes utilization undefined, so the autoscaler never acts.
# Two pods stay, and answer half of the 2 cores offered.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: autoscaler-with-sidecar-lacking-requests}
spec:
  duration: 8m
  nodes: [{count: 3, cpu: 4, memory: 16Gi}]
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
            resources: {requests: {cpu: 250m, memory: 256Mi}, limits: {cpu: 500m, memory: 512Mi}}
            readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
          - {name: logs, image: "fluent-bit:3.1"}
  - apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      minReplicas: 2
      maxReplicas: 10
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}]
  actions:
  - {at: 1m, load: {target: deployment/web, metric: cpu, value: 2}}
  expect:
  - {target: deployment/web, measure: peakPods, atLeast: 2, atMost: 2}
  - {target: service/web, measure: finalAvailability, atLeast: 48%, atMost: 52%}
