# Frozen, as v1.yaml is.
apiVersion: kubetick.io/v1
kind: Scenario
spec: {saved: monday.cluster, duration: 1h}
