# A third of requests fail for the 50 s until the nodes are marked unreachable.
# The dead zone still counts as a domain, so replacements cannot be placed elsewhere: four of six serve.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: zone-failure-with-strict-spread}
spec:
  duration: 15m
  nodes: [{count: 1, zone: a}, {count: 1, zone: b}, {count: 1, zone: c}]
  manifests:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 6
      selector: {matchLabels: {app: web}}
      template:
        metadata:
          labels: {app: web}
        spec:
          topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]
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
  - {at: 2m, failNodes: {zone: a}}
  expect:
  - {target: service/web, measure: recoveryTime, atLeast: 40s, atMost: 60s}
  - {target: service/web, measure: lowestAvailability, atLeast: 65%, atMost: 68%}
  - {target: deployment/web, measure: finalAvailability, atLeast: 65%, atMost: 68%}
