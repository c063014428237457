# Four pods on one node, one may be down, and each needs 30 s to get Ready.
# The last is evicted after three replacements, about 100 to 115 s, and stops 10 s later.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: drain-with-a-budget}
spec:
  duration: 8m
  nodes: [{count: 1}]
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
            readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
            lifecycle: {preStop: {exec: {command: [sh, -c, sleep 10]}}}
  - apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
  actions:
  - {at: 1m, addNodes: {count: 2}}
  - {at: 2m, drain: {target: node-1}}
  expect:
  - {target: cluster, measure: drainTime, atLeast: 100s, atMost: 135s}
  - {target: deployment/web, measure: lowestAvailability, atLeast: 75%, atMost: 75%}
  - {target: service/web, measure: failedRequests, atMost: 0%}
