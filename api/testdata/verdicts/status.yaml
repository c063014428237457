# What a Kubernetes 1.34.3 API server said to each object.
- kind: Deployment
  status: {status: {replicas: 1, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 3, unavailableReplicas: -1, observedGeneration: -1}}
  errors:
  - 'status.observedGeneration: Invalid value: -1: must be greater than or equal to 0'
  - 'status.unavailableReplicas: Invalid value: -1: must be greater than or equal to 0'
  - 'status.updatedReplicas: Invalid value: 2: cannot be greater than status.replicas'
  - 'status.readyReplicas: Invalid value: 2: cannot be greater than status.replicas'
  - 'status.availableReplicas: Invalid value: 3: cannot be greater than status.replicas'
  - 'status.availableReplicas: Invalid value: 3: cannot be greater than readyReplicas'
- kind: ReplicaSet
  status: {status: {replicas: -1, fullyLabeledReplicas: 2, availableReplicas: 1}}
  errors:
  - 'status.replicas: Invalid value: -1: must be greater than or equal to 0'
  - 'status.fullyLabeledReplicas: Invalid value: 2: cannot be greater than status.replicas'
  - 'status.readyReplicas: Invalid value: 0: cannot be greater than status.replicas'
  - 'status.availableReplicas: Invalid value: 1: cannot be greater than status.replicas'
  - 'status.availableReplicas: Invalid value: 1: cannot be greater than readyReplicas'
- kind: ReplicationController
  status: {status: {replicas: 1, availableReplicas: 1}}
  errors:
  - 'status.availableReplicas: Invalid value: 1: cannot be greater than readyReplicas'
- kind: StatefulSet
  status: {status: {replicas: 1, currentReplicas: 2, availableReplicas: 1, collisionCount: -1}}
  errors:
  - 'status.collisionCount: Invalid value: -1: must be greater than or equal to 0'
  - 'status.currentReplicas: Invalid value: 2: cannot be greater than status.replicas'
  - 'status.availableReplicas: Invalid value: 1: cannot be greater than status.readyReplicas'
- kind: DaemonSet
  status: {status: {numberReady: -1}}
  errors:
  - 'status.numberReady: Invalid value: -1: must be greater than or equal to 0'
- kind: Job
  status: {status: {failed: -1, ready: 1}}
  errors:
  - 'status.failed: Invalid value: -1: must be greater than or equal to 0'
  - 'status.ready: Invalid value: 1: cannot set more ready pods than active'
  - 'status.failed: Invalid value: -1: cannot decrease the failed counter'
- kind: Pod
  status: {status: {nominatedNodeName: A, observedGeneration: -1}}
  errors:
  - 'status.nominatedNodeName: Invalid value: "A": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
  - 'status.observedGeneration: Invalid value: -1: must be a non-negative integer'
- kind: PodDisruptionBudget
  status: {status: {disruptionsAllowed: -1}}
  errors:
  - 'status.disruptionsAllowed: Invalid value: -1: must be greater than or equal to 0'
- kind: HorizontalPodAutoscaler
  status: {status: {desiredReplicas: -1}}
  errors:
  - 'status.desiredReplicas: Invalid value: -1: must be greater than or equal to 0'
