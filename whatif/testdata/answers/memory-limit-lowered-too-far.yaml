# Pods use 400Mi and the limit is cut to 300Mi, so new pods are OOMKilled before they get Ready.
# The rollout sticks, and three old pods go on serving.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: memory-limit-lowered-too-far}
spec:
  duration: 8m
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
          annotations: {kubetick.io/answer-after: 10s, kubetick.io/memory: 400Mi}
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
  actions:
  - {at: 2m, patch: {target: deployment/web, patch: {spec: {template: {spec: {containers: [{name: app, resources: {limits: {memory: 300Mi}}}]}}}}}}
  expect:
  - {target: deployment/web, measure: finalAvailability, atLeast: 75%, atMost: 75%}
  - {target: deployment/web, measure: restarts, atLeast: 8, atMost: 14}
  - {target: service/web, measure: failedRequests, atMost: 0%}
