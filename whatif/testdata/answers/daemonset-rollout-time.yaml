# Ten nodes, one at a time: 10 s preStop, 20 s start and 10 s minReady is 40 to 47 s each.
# With 25%, rounded up to three, four waves do.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: daemonset-rollout-time}
spec:
  duration: 15m
  nodes: [{count: 10}]
  manifests:
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      minReadySeconds: 10
      selector: {matchLabels: {app: agent}}
      template:
        metadata:
          labels: {app: agent}
          annotations: {kubetick.io/answer-after: 20s}
        spec:
          containers:
          - name: app
            image: agent:v1
            ports: [{name: http, containerPort: 8080}]
            resources: {requests: {cpu: 100m, memory: 128Mi}}
            readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
            lifecycle: {preStop: {exec: {command: [sh, -c, sleep 10]}}}
  actions:
  - {at: 2m, setImage: {target: daemonset/agent, images: {app: "agent:v2"}}}
  variants:
  - name: one
    expect:
    - {target: daemonset/agent, measure: rolloutTime, atLeast: 400s, atMost: 480s}
    - {target: daemonset/*, measure: lowestAvailability, atLeast: 90%, atMost: 90%}
  - name: quarter
    actions:
    - {setStrategy: {target: daemonset/agent, maxUnavailable: 25%}}
    expect:
    - {target: daemonset/agent, measure: rolloutTime, atLeast: 160s, atMost: 195s}
    - {target: daemonset/*, measure: lowestAvailability, atLeast: 70%, atMost: 70%}
