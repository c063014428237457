# A deploy resets replicas from 8 to 2 while 1400m flows, and two pods give 1000m.
# Requests fail until the next pass and the 20 s start: 20 to 70 s.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: replicas-reset-under-an-autoscaler}
spec:
  duration: 12m
  nodes: [{count: 3, cpu: 4, memory: 16Gi}]
  manifests:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 8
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
            lifecycle: {preStop: {exec: {command: [sh, -c, sleep 10]}}}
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
      maxReplicas: 12
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}]
  actions:
  - {load: {target: deployment/web, metric: cpu, value: 1400m}}
  - {at: 6m5s, scale: {target: deployment/web, replicas: 2}}
  expect:
  - {target: service/web, measure: lowestAvailability, atLeast: 68%, atMost: 74%}
  - {target: service/web, measure: recoveryTime, atLeast: 20s, atMost: 70s}
  - {target: service/web, measure: finalAvailability, atLeast: 100%}
