# The old pod holds a ReadWriteOnce disk on a cordoned node, so its successor waits on Multi-Attach.
# The rollout never ends and the old pod serves; Recreate ends within a minute or so.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: rolling-update-with-one-disk}
spec:
  duration: 12m
  nodes: [{count: 1, zone: a}]
  manifests:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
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
          volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
          containers:
          - name: app
            image: web:v1
            ports: [{name: http, containerPort: 8080}]
            resources: {requests: {cpu: 100m, memory: 128Mi}}
            readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
            volumeMounts: [{name: data, mountPath: /data}]
  actions:
  - {at: 1m, addNodes: {count: 1, zone: a}}
  - {at: 1m, cordon: {target: node-1}}
  - {at: 2m, setImage: {target: deployment/web, images: {app: "web:v2"}}}
  variants:
  - name: rolling
    expect:
    - {target: deployment/web, measure: rolloutTime, atLeast: 9m}
    - {target: deployment/web, measure: lowestAvailability, atLeast: 100%}
  - name: recreate
    actions:
    - {setStrategy: {target: deployment/web, type: Recreate}}
    expect:
    - {target: deployment/web, measure: rolloutTime, atMost: 90s}
    - {target: deployment/web, measure: lowestAvailability, atMost: 0%}
  expect:
  - {target: deployment/web, measure: finalAvailability, atLeast: 100%}
