# All pods deadlock 5 minutes after starting; liveness needs three failures 10 s apart.
# They ignore SIGTERM, so the restart waits 30 s more: down for about 55 to 70 s.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: liveness-ends-a-deadlock}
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
          annotations: {kubetick.io/hang-after: 5m, kubetick.io/stop-after: never}
        spec:
          containers:
          - name: app
            image: web:v1
            ports: [{name: http, containerPort: 8080}]
            resources: {requests: {cpu: 100m, memory: 128Mi}}
            readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
            livenessProbe: {httpGet: {path: /healthz, port: http}}
  - apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
  expect:
  - {target: service/web, measure: recoveryTime, atLeast: 48s, atMost: 75s}
  - {target: deployment/web, measure: restarts, atLeast: 2, atMost: 2}
  - {target: service/web, measure: finalAvailability, atLeast: 100%}
