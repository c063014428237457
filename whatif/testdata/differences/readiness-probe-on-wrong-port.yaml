# The probe is changed to port 8081, where nothing listens, so new pods never get Ready.
# The rollout sticks with 3 of 4 old pods serving.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: readiness-probe-on-wrong-port}
spec:
  duration: 6m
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
            lifecycle: {preStop: {exec: {command: [sh, -c, sleep 10]}}}
  - apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
  actions:
  - {at: 2m, patch: {target: deployment/web, type: json, patch: [{op: replace, path: /spec/template/spec/containers/0/readinessProbe/httpGet/port, value: 8081}]}}
  expect:
  - {target: deployment/web, measure: finalAvailability, atLeast: 75%, atMost: 75%}
  - {target: service/web, measure: failedRequests, atMost: 0%}
