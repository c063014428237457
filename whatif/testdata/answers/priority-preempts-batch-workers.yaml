# The node is full, so two more web pods preempt two of three workers, which take 30 s to stop.
# Web gets all its replicas, after 60 s of waiting in all, and one worker is left.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: priority-preempts-batch-workers}
spec:
  duration: 6m
  nodes: [{count: 1, cpu: 4500m}]
  manifests:
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: high}
    value: 1000
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 1
      selector: {matchLabels: {app: web}}
      template:
        metadata:
          labels: {app: web}
        spec:
          priorityClassName: high
          containers:
          - name: app
            image: web:v1
            ports: [{name: http, containerPort: 8080}]
            resources: {requests: {cpu: 1}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: worker}
    spec:
      replicas: 3
      selector: {matchLabels: {app: worker}}
      template:
        metadata:
          labels: {app: worker}
          annotations: {kubetick.io/stop-after: never}
        spec:
          containers:
          - name: app
            image: worker:v1
            resources: {requests: {cpu: 1}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: worker}
    spec: {minAvailable: 3, selector: {matchLabels: {app: worker}}}
  actions:
  - {at: 2m, scale: {target: deployment/web, replicas: 3}}
  expect:
  - {target: deployment/web, measure: finalAvailability, atLeast: 100%}
  - {target: deployment/web, measure: timePending, atLeast: 55s, atMost: 100s}
  - {target: app=worker, measure: finalAvailability, atLeast: 33%, atMost: 34%}
