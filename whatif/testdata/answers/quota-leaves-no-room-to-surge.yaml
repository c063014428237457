# The quota fits exactly four pods, so with maxUnavailable 0 no new pod can be made.
# Old pods serve on; with maxUnavailable 1 and no surge it finishes.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: quota-leaves-no-room-to-surge}
spec:
  duration: 12m
  nodes: [{count: 3, cpu: 4, memory: 16Gi}]
  manifests:
  - apiVersion: v1
    kind: ResourceQuota
    metadata: {name: team}
    spec: {hard: {requests.cpu: 400m}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 4
      strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
      selector: {matchLabels: {app: web}}
      template:
        metadata:
          labels: {app: web}
          annotations: {kubetick.io/answer-after: 10s}
        spec:
          containers:
          - name: app
            image: web:v1
            ports: [{name: http, containerPort: 8080}]
            resources: {requests: {cpu: 100m, memory: 128Mi}}
            readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
  actions:
  - {at: 2m, setImage: {target: deployment/web, images: {app: "web:v2"}}}
  variants:
  - name: surge
    expect:
    - {target: deployment/web, measure: rolloutTime, atLeast: 9m}
    - {target: deployment/web, measure: lowestAvailability, atLeast: 100%}
  - name: no-surge
    actions:
    - {setStrategy: {target: deployment/web, maxSurge: 0, maxUnavailable: 1}}
    expect:
    - {target: deployment/web, measure: rolloutTime, atLeast: 40s, atMost: 3m}
    - {target: deployment/web, measure: lowestAvailability, atLeast: 75%, atMost: 75%}
  expect:
  - {target: deployment/web, measure: peakPods, atMost: 4}
