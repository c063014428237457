# The init container loops until the name db resolves, and there is no such Service.
# Pods stay in Init:0/1 and nothing ever serves.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: init-container-waits-for-missing-service}
spec:
  duration: 5m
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
          initContainers: [{name: wait-for-db, image: "busybox:1.36", command: [sh, -c, "until nslookup db; do sleep 2; done"]}]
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
  expect:
  - {target: deployment/web, measure: finalAvailability, atMost: 0%}
  - {target: service/web, measure: finalAvailability, atMost: 0%}
