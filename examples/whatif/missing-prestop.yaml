# Every pod has a readiness probe. Why does a rollout still need a preStop sleep?
#
# A pod is told to stop at the moment that it leaves its Service, and the proxies learn of that a little
# later. Until then they send it requests. The sleep keeps the program answering until they know.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: A rollout with no preStop sleep}
spec:
  manifests: [shop.yaml]
  endpointDelay: 2s
  duration: 5m
  actions:
    - at: 2m
      setImage: {target: deployment/shop, images: {app: "shop:v2"}}
  variants:
    - name: with
      expect:
        - {target: service/shop, measure: failedRequests, atMost: 0%}
    - name: without
      actions:
        - patch: {target: deployment/shop, type: json, patch: [{op: remove, path: /spec/template/spec/containers/0/lifecycle}]}
