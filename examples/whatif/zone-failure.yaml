# One of three zones fails 30 s into a rollout. Which settings keep 60% of the pods serving?
#
# Only one-by-one. The zone takes a third of whatever serves, on top of what the rollout has
# already given up: 12 pods fall to 8, the default's 9 to 6, and the 6 of in-halves to 4.
#
# No setting makes up the loss sooner. The cluster takes 50 s to notice the silent nodes, and
# their pods tolerate that for five minutes more before they are replaced. Caution also has its
# price: with no pod to spare, one-by-one stands still for all that time.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: Losing a zone in the middle of a rollout}
spec:
  nodes:
    - {count: 2, cpu: "8", zone: a}
    - {count: 2, cpu: "8", zone: b}
    - {count: 2, cpu: "8", zone: c}
  manifests: [web.yaml]
  duration: 12m
  threshold: 60%
  actions:
    - at: 1m
      setImage: {target: deployment/web, images: {app: "web:v2"}}
    - at: 1m30s
      failNodes: {zone: c}
  variants:
    - name: default # maxSurge and maxUnavailable are both 25%.
    - name: one-by-one
      actions:
        - setStrategy: {target: deployment/web, maxSurge: 1, maxUnavailable: 0}
      expect:
        - {target: deployment/web, measure: lowestAvailability, atLeast: 60%}
    - name: in-halves
      actions:
        - setStrategy: {target: deployment/web, maxSurge: 0, maxUnavailable: 50%}
