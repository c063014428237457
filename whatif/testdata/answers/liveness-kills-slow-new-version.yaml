# v2 needs 60 s but liveness kills it after about 30 s, so the rollout sticks with one old pod gone.
# Three of four serve and the Service is fine; the two new pods restart 5 to 8 times each in 10 minutes.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: liveness-kills-slow-new-version}
spec:
  duration: 12m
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
            livenessProbe: {httpGet: {path: /healthz, port: http}}
            lifecycle: {preStop: {exec: {command: [sh, -c, sleep 10]}}}
  - apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
  actions:
  - {behave: {pods: {image: "web:v2"}, answerAfter: 60s}}
  - {at: 2m, setImage: {target: deployment/web, images: {app: "web:v2"}}}
  expect:
  - {target: deployment/web, measure: finalAvailability, atLeast: 75%, atMost: 75%}
  - {target: service/web, measure: failedRequests, atMost: 0%}
  - {target: deployment/web, measure: restarts, atLeast: 10, atMost: 16}
