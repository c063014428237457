apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: rollout}
spec:
  parameters: {unavailable: 25%}
  manifests: [web.yaml]
  duration: 10m
  actions:
  - patch:
      target: deployment/web
      patch: {spec: {strategy: {rollingUpdate: {maxUnavailable: $(unavailable)}}}}
  - {at: 1m, setImage: {target: deployment/web, images: {app: "web:v2"}}}
  - {at: 1m3s, failNodes: {target: node-1}}
  expect:
  - {target: deployment/web, measure: lowestAvailability, atLeast: 55%}
