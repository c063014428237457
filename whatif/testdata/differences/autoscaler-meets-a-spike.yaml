# Load jumps to 3 cores on 2 pods that can do 1; the target is 175m a pod, so 18 are wanted.
# Doubling with 20 s starts ends the overload in 45 s to 2.5 minutes, and it settles at 16 to 20 pods.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: autoscaler-meets-a-spike}
spec:
  duration: 12m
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
          annotations: {kubetick.io/answer-after: 20s}
        spec:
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
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      minReplicas: 2
      maxReplicas: 20
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}]
  actions:
  - {load: {target: deployment/web, metric: cpu, points: [{after: 0s, value: 300m}, {after: 6m, value: 3}]}}
  expect:
  - {target: service/web, measure: recoveryTime, atLeast: 45s, atMost: 150s}
  - {target: deployment/web, measure: peakPods, atLeast: 16, atMost: 20}
  - {target: service/web, measure: finalAvailability, atLeast: 100%}
