# A rollout may never have fewer than 12 pods serving. How much maxSurge makes it faster?
#
# As much as the nodes have room for. The rollout goes in waves of maxSurge pods, so twice the
# surge takes half the time, until the 4 spare CPUs are used. A surge of 12 is no faster than one
# of 4: its other pods only wait for a node, as timePending shows.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: Choosing maxSurge}
spec:
  parameters: {surge: 1}
  nodes:
    - {count: 4, cpu: "4"}
  manifests: [web.yaml]
  duration: 10m
  actions:
    - setStrategy: {target: deployment/web, maxSurge: $(surge), maxUnavailable: 0}
    - at: 1m
      setImage: {target: deployment/web, images: {app: "web:v2"}}
  variants:
    - {name: surge-1}
    - {name: surge-2, parameters: {surge: 2}}
    - {name: surge-4, parameters: {surge: 4}}
    - {name: surge-12, parameters: {surge: 12}}
  expect:
    - {target: deployment/web, measure: lowestAvailability, atLeast: 100%}
