# A budget asks for 12 pods, and the Deployment has 12. Why does the drain never end, and what frees it?
#
# The budget allows no disruption, so every eviction is refused, for ever. Lowering it to 11 or
# adding a 13th replica lets one pod go at a time, each once the last one's replacement is ready.
# Only the extra replica keeps 12 serving throughout: its 92.3% is 12 of 13. Deleting the budget
# is quickest, and loses the node's three pods at once.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: A drain that a budget blocks}
spec:
  nodes:
    - {count: 4, cpu: "6"}
  manifests:
    - web.yaml
    - apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec:
        minAvailable: 12
        selector: {matchLabels: {app: web}}
  duration: 10m
  actions:
    - at: 1m
      drain: {target: node-1}
  variants:
    - name: wait
    - name: relax-budget
      actions:
        - at: 2m
          patch: {target: pdb/web, patch: {spec: {minAvailable: 11}}}
    - name: add-replica
      actions:
        - at: 2m
          scale: {target: deployment/web, replicas: 13}
      expect:
        - {target: cluster, measure: drainTime, atMost: 3m}
    - name: delete-budget
      actions:
        - at: 2m
          delete: {target: pdb/web}
