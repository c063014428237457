# Running pods outlive their deleted ConfigMap, but replacements after a drain cannot start.
# The Service is down for the 2 minutes until it is restored, plus a retry; the other app is back in seconds.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: configmap-deleted-then-node-drained}
spec:
  duration: 8m
  nodes: [{count: 1}]
  manifests:
  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {MODE: prod}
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
            resources: {requests: {cpu: 100m, memory: 128Mi}}
            readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
            envFrom: [{configMapRef: {name: settings}}]
  - apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api}
    spec:
      replicas: 2
      selector: {matchLabels: {app: api}}
      template:
        metadata:
          labels: {app: api}
        spec:
          containers:
          - name: app
            image: api:v1
            ports: [{name: http, containerPort: 8080}]
            resources: {requests: {cpu: 100m, memory: 128Mi}}
            readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
            envFrom: [{configMapRef: {name: settings, optional: true}}]
  - apiVersion: v1
    kind: Service
    metadata: {name: api}
    spec: {selector: {app: api}, ports: [{port: 80, targetPort: http}]}
  actions:
  - {at: 1m, delete: {target: configmap/settings}}
  - {at: 1m, addNodes: {count: 1}}
  - {at: 2m, drain: {target: node-1}}
  - {at: 4m, apply: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {MODE: prod}}]}
  expect:
  - {target: service/web, measure: recoveryTime, atLeast: 2m, atMost: 2m25s}
  - {target: service/api, measure: recoveryTime, atMost: 10s}
  - {target: service/*, measure: finalAvailability, atLeast: 100%}
  - {target: deployment/*, measure: restarts, atMost: 0}
