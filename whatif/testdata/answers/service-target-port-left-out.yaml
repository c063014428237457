# targetPort defaults to port 80, but the program listens on 8080.
# Pods are healthy and every request is refused until the Service is fixed.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: service-target-port-left-out}
spec:
  duration: 4m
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
        spec:
          containers:
          - name: app
            image: web:v1
            ports: [{name: http, containerPort: 8080}]
            resources: {requests: {cpu: 100m, memory: 128Mi}}
            readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
  - apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{port: 80}]}
  variants:
  - name: broken
    expect:
    - {target: service/web, measure: finalAvailability, atMost: 0%}
  - name: fixed
    actions:
    - {at: 2m, patch: {target: service/web, patch: {spec: {ports: [{port: 80, targetPort: 8080}]}}}}
    expect:
    - {target: service/web, measure: finalAvailability, atLeast: 100%}
  expect:
  - {target: deployment/web, measure: finalAvailability, atLeast: 100%}
