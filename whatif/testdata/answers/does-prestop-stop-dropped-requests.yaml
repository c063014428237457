# A program that exits on SIGTERM still gets traffic for the 3 s that the proxies lag.
# A 10 s preStop sleep covers that lag, so nothing fails; without it about 3 s of traffic in 300 is lost.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: does-prestop-stop-dropped-requests}
spec:
  duration: 5m
  nodes: [{count: 3, cpu: 4, memory: 16Gi}]
  parameters: {s: 10}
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
          annotations: {kubetick.io/answer-after: 8s}
        spec:
          containers:
          - name: app
            image: web:v1
            ports: [{name: http, containerPort: 8080}]
            resources: {requests: {cpu: 100m, memory: 128Mi}}
            readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
            lifecycle: {preStop: {sleep: {seconds: "$(s)"}}}
  - apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
  endpointDelay: 3s
  actions:
  - {at: 2m, setImage: {target: deployment/web, images: {app: "web:v2"}}}
  variants:
  - name: sleep
    expect:
    - {target: service/web, measure: failedRequests, atMost: 0%}
  - name: none
    parameters: {s: 0}
    expect:
    - {target: service/web, measure: failedRequests, atLeast: 0.3%, atMost: 2%}
