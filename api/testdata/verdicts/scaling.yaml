# What a Kubernetes 1.34.3 API server said to each object.
- kind: HorizontalPodAutoscaler
- kind: HorizontalPodAutoscaler
  with: {spec: {behavior: {}}}
- kind: HorizontalPodAutoscaler
  with: {spec: {behavior: {scaleDown: {stabilizationWindowSeconds: 10, tolerance: "0.1"}}}}
- kind: HorizontalPodAutoscaler
  with: {spec: {minReplicas: 0, maxReplicas: 0, scaleTargetRef: {name: "", kind: "a/b"}}}
  errors:
  - 'spec.minReplicas: Invalid value: 0: must be greater than or equal to 1'
  - 'spec.maxReplicas: Invalid value: 0: must be greater than 0'
  - 'spec.scaleTargetRef.kind: Invalid value: "a/b": may not contain ''/'''
  - 'spec.scaleTargetRef.name: Required value'
  - 'spec.metrics: Forbidden: must specify at least one Object or External metric to support scaling to zero replicas'
- kind: HorizontalPodAutoscaler
  with: {spec: {scaleTargetRef: {apiVersion: null}}}
  errors:
  - 'spec.scaleTargetRef.apiVersion: Invalid value: "": apiVersion must specify API group'
- kind: HorizontalPodAutoscaler
  with: {spec: {scaleTargetRef: {apiVersion: a/b/c}}}
  errors:
  - 'spec.scaleTargetRef.apiVersion: Invalid value: "a/b/c": unexpected GroupVersion string: a/b/c'
- kind: HorizontalPodAutoscaler
  with: {spec: {metrics: [{}, {type: Pods}, {type: Resource, resource: {name: "", target: {}}}, {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 0, averageValue: 0}}}]}}
  errors:
  - 'spec.metrics[0].type: Required value: must specify a metric source type'
  - 'spec.metrics[0].type: Unsupported value: "": supported values: "ContainerResource", "External", "Object", "Pods", "Resource"'
  - 'spec.metrics[1].pods: Required value: must populate information for the given metric source'
  - 'spec.metrics[2].resource.name: Required value: must specify a resource name'
  - 'spec.metrics[2].resource.target.type: Required value: must specify a metric target type'
  - 'spec.metrics[2].resource.target.type: Invalid value: "": must be either Utilization, Value, or AverageValue'
  - 'spec.metrics[2].resource.target.averageUtilization: Required value: must set either a target raw value or a target utilization'
  - 'spec.metrics[3].resource.target.averageValue: Invalid value: "0": must be positive'
  - 'spec.metrics[3].resource.target.averageUtilization: Invalid value: 0: must be greater than 0'
  - 'spec.metrics[3].resource.target.averageValue: Forbidden: may not set both a target raw value and a target utilization'
- kind: HorizontalPodAutoscaler
  with: {spec: {metrics: [{type: Pods, pods: {metric: {}, target: {type: Value}}, resource: {name: cpu}}, {type: External, external: {metric: {name: a}, target: {type: Value}}}, {type: Object, object: {metric: {name: a}, target: {type: Value}}}, {type: ContainerResource, containerResource: {name: x, target: {type: Value}}}]}}
  errors:
  - 'spec.metrics[0].pods.metric.name: Required value: must specify a metric name'
  - 'spec.metrics[0].pods.target.averageValue: Required value: must specify a positive target averageValue'
  - 'spec.metrics[0].resource: Forbidden: must populate the given metric source only'
  - 'spec.metrics[1].external.target.averageValue: Required value: must set either a target value for metric or a per-pod target'
  - 'spec.metrics[2].object.describedObject.kind: Required value'
  - 'spec.metrics[2].object.describedObject.name: Required value'
  - 'spec.metrics[2].object.target.averageValue: Required value: must set either a target value or averageValue'
  - 'spec.metrics[3].containerResource.name: Invalid value: "x": must be a standard resource type or fully qualified'
  - 'spec.metrics[3].containerResource.name: Invalid value: "x": must be a standard resource for containers'
  - 'spec.metrics[3].containerResource.container: Required value: must specify a container'
  - 'spec.metrics[3].containerResource.target.averageUtilization: Required value: must set either a target raw value or a target utilization'
- kind: HorizontalPodAutoscaler
  with: {spec: {behavior: {scaleUp: {stabilizationWindowSeconds: 4000, selectPolicy: x, policies: [{type: x, value: 0, periodSeconds: 2000}]}, scaleDown: {stabilizationWindowSeconds: -1, policies: []}}}}
  errors:
  - 'spec.behavior.scaleUp.stabilizationWindowSeconds: Invalid value: 4000: must be less than or equal to 3600'
  - 'spec.behavior.scaleUp.selectPolicy: Unsupported value: "x": supported values: "Disabled", "Max", "Min"'
  - 'spec.behavior.scaleUp.policies[0].type: Unsupported value: "x": supported values: "Percent", "Pods"'
  - 'spec.behavior.scaleUp.policies[0].value: Invalid value: 0: must be greater than zero'
  - 'spec.behavior.scaleUp.policies[0].periodSeconds: Invalid value: 2000: must be less than or equal to 1800'
  - 'spec.behavior.scaleDown.stabilizationWindowSeconds: Invalid value: -1: must be greater than or equal to zero'
  - 'spec.behavior.scaleDown.policies: Required value: must specify at least one Policy'
- kind: PodDisruptionBudget
  with: {metadata: {name: "A:b"}}
- kind: PodDisruptionBudget
  with: {spec: {minAvailable: -1, maxUnavailable: 101%, unhealthyPodEvictionPolicy: x}}
  errors:
  - 'spec: Invalid value: {"MinAvailable":-1,"Selector":null,"MaxUnavailable":"101%","UnhealthyPodEvictionPolicy":"x"}: minAvailable and maxUnavailable cannot be both set'
  - 'spec.minAvailable: Invalid value: -1: must be greater than or equal to 0'
  - 'spec.maxUnavailable: Invalid value: "101%": must not be greater than 100%'
  - 'spec.unhealthyPodEvictionPolicy: Unsupported value: "x": supported values: "AlwaysAllow", "IfHealthyBudget"'
