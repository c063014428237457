# The rollout has maxUnavailable 0. Is it safe without the readiness probe?
#
# No. Kubernetes takes a pod with no probe for ready as soon as it runs, so it replaces all four
# in four seconds. The rollout looks fast and clean, and nothing answers until the programs have started.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: A rollout with no readiness probe}
spec:
  manifests: [shop.yaml]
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
        - patch: {target: deployment/shop, type: json, patch: [{op: remove, path: /spec/template/spec/containers/0/readinessProbe}]}
