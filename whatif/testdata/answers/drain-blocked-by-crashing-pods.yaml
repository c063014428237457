# Crashing pods leave the budget unmet, and by default they cannot be evicted.
# With AlwaysAllow the drain ends in seconds.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: drain-blocked-by-crashing-pods}
spec:
  duration: 10m
  nodes: [{count: 3, cpu: 4, memory: 16Gi}]
  parameters: {policy: IfHealthyBudget}
  manifests:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      selector: {matchLabels: {app: web}}
      template:
        metadata:
          labels: {app: web}
          annotations: {kubetick.io/answer-after: 20s, kubetick.io/run-for: 5s, kubetick.io/exit-code: "1"}
        spec:
          topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]
          containers:
          - name: app
            image: web:v1
            ports: [{name: http, containerPort: 8080}]
            resources: {requests: {cpu: 100m, memory: 128Mi}}
            readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 2, unhealthyPodEvictionPolicy: "$(policy)", selector: {matchLabels: {app: web}}}
  actions:
  - {at: 2m, drain: {target: node-1}}
  variants:
  - name: default
    expect:
    - {target: cluster, measure: drainTime, atLeast: 7m}
  - name: always-allow
    parameters: {policy: AlwaysAllow}
    expect:
    - {target: cluster, measure: drainTime, atMost: 10s}
