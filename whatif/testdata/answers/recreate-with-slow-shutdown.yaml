# Recreate waits for old pods, which ignore SIGTERM for the 30 s grace; new ones need 20 s.
# Proxies fall back to terminating pods that still serve, so users lose only about 22 s of the 52.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: recreate-with-slow-shutdown}
spec:
  duration: 5m
  nodes: [{count: 3, cpu: 4, memory: 16Gi}]
  manifests:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 4
      strategy: {type: Recreate}
      selector: {matchLabels: {app: web}}
      template:
        metadata:
          labels: {app: web}
          annotations: {kubetick.io/answer-after: 20s, kubetick.io/stop-after: never}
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
    spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
  actions:
  - {at: 2m, setImage: {target: deployment/web, images: {app: "web:v2"}}}
  expect:
  - {target: deployment/web, measure: rolloutTime, atLeast: 48s, atMost: 62s}
  - {target: service/web, measure: recoveryTime, atLeast: 18s, atMost: 32s}
