# What a Kubernetes 1.34.3 API server said to each object.
- kind: Namespace
- kind: Namespace
  with: {spec: {finalizers: [mine]}}
  errors:
  - 'spec.finalizers: Invalid value: "mine": name is neither a standard finalizer name nor is it fully qualified'
- kind: Node
  with: {spec: {podCIDR: 10.0.0.0/24}, status: {capacity: {cpu: 1}}}
- kind: Node
  with: {spec: {podCIDR: x, taints: [{key: "", value: "a b"}, {key: a, effect: NoSchedule}, {key: a, effect: NoSchedule}, {key: b, effect: x}]}, status: {capacity: {pods: 500m}}}
  errors:
  - 'metadata.taints[0].key: Invalid value: "": name part must be non-empty'
  - 'metadata.taints[0].key: Invalid value: "": name part must consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyName'', or ''my.name'', or ''123-abc'', regex used for validation is ''([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]'')'
  - 'metadata.taints[0].value: Invalid value: "a b": a valid label must be an empty string or consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyValue'', or ''my_value'', or ''12345'', regex used for validation is ''(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?'')'
  - 'metadata.taints[0].effect: Required value'
  - 'metadata.taints[2]: Duplicate value: {"Key":"a","Value":"","Effect":"NoSchedule","TimeAdded":null}: taints must be unique by key and effect pair'
  - 'metadata.taints[3].effect: Unsupported value: "x": supported values: "NoSchedule", "PreferNoSchedule", "NoExecute"'
  - 'status.capacity.pods: Invalid value: "500m": must be an integer'
  - 'status.allocatable.pods: Invalid value: "500m": must be an integer'
  - 'spec.podCIDRs[0]: Invalid value: "x": must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)'
- kind: Node
  with: {spec: {podCIDR: 10.0.0.0/24, providerID: a}}
  update: {spec: {podCIDR: 10.0.1.0/24, providerID: b}}
  errors:
  - 'spec.podCIDRs: Forbidden: node updates may not change podCIDR except from "" to valid'
  - 'spec.providerID: Forbidden: node updates may not change providerID except from "" to valid'
- kind: PriorityClass
  with: {value: 1}
- kind: PriorityClass
  with: {value: 1000000001, preemptionPolicy: x}
  errors:
  - 'value: Forbidden: maximum allowed value of a user defined priority is 1000000000'
  - 'preemptionPolicy: Unsupported value: "x": supported values: "PreemptLowerPriority", "Never"'
- kind: PriorityClass
  with: {metadata: {name: system-mine}, value: 1}
  errors:
  - 'metadata.name: Forbidden: priority class names with ''system-'' prefix are reserved for system use only. error: system-mine is not a known system priority class'
- kind: PriorityClass
  with: {value: 1}
  update: {value: 2, preemptionPolicy: Never}
  errors:
  - 'value: Forbidden: may not be changed in an update.'
  - 'preemptionPolicy: Invalid value: "Never": field is immutable'
- kind: LimitRange
  with: {spec: {limits: [{type: Container, max: {cpu: 2}, min: {memory: 1Mi}}]}}
- kind: LimitRange
  with: {spec: {limits: [{type: Container, max: {cpu: 1}, min: {cpu: 2}, maxLimitRequestRatio: {cpu: 900m}}, {type: Pod, default: {cpu: 1}}, {type: Pod}, {type: PersistentVolumeClaim}, {type: Other}]}}
  errors:
  - 'spec.limits[0].min[cpu]: Invalid value: "2": min value 2 is greater than max value 1'
  - 'spec.limits[0].defaultRequest[cpu]: Invalid value: "1": min value 2 is greater than default request value 1'
  - 'spec.limits[0].default[cpu]: Invalid value: "2": min value 2 is greater than default value 1'
  - 'spec.limits[0].maxLimitRequestRatio[cpu]: Invalid value: "900m": ratio 900m is less than 1'
  - 'spec.limits[0].maxLimitRequestRatio[cpu]: Invalid value: "900m": ratio 900m is greater than max/min = 0.500000'
  - 'spec.limits[1].default: Forbidden: may not be specified when `type` is ''Pod'''
  - 'spec.limits[2].type: Duplicate value: "Pod"'
  - 'spec.limits[3].limits: Required value: either minimum or maximum storage value is required, but neither was provided'
  - 'spec.limits[4].type: Invalid value: "Other": must be a standard limit type or fully qualified'
- kind: LimitRange
  with: {spec: {limits: [{type: Container, max: {cpu: 1}, default: {cpu: 2}, defaultRequest: {cpu: 3}}]}}
  errors:
  - 'spec.limits[0].defaultRequest[cpu]: Invalid value: "3": default request value 3 is greater than max value 1'
  - 'spec.limits[0].defaultRequest[cpu]: Invalid value: "3": default request value 3 is greater than default limit value 2'
  - 'spec.limits[0].default[cpu]: Invalid value: "1": default value 2 is greater than max value 1'
- kind: ResourceQuota
  with: {spec: {hard: {pods: 500m, gpus: 1, storage: 1, count/pods: "-1"}}}
  errors:
  - 'spec.hard[count/pods]: Invalid value: "-1": must be greater than or equal to 0'
  - 'spec.hard[gpus]: Invalid value: "gpus": must be a standard resource type or fully qualified'
  - 'spec.hard[gpus]: Invalid value: "gpus": must be a standard resource for quota'
  - 'spec.hard[pods]: Invalid value: "500m": must be an integer'
  - 'spec.hard[storage]: Invalid value: "storage": must be a standard resource for quota'
- kind: ResourceQuota
  with: {spec: {hard: {cpu: 1}, scopes: [BestEffort, NotBestEffort, Other]}}
  errors:
  - 'spec.scopes: Invalid value: ["BestEffort","NotBestEffort","Other"]: unsupported scope applied to resource'
  - 'spec.scopes: Invalid value: ["BestEffort","NotBestEffort","Other"]: unsupported scope'
  - 'spec.scopes: Invalid value: ["BestEffort","NotBestEffort","Other"]: conflicting scopes'
- kind: ResourceQuota
  with: {spec: {scopeSelector: {matchExpressions: [{scopeName: BestEffort, operator: In}]}}}
  errors:
  - 'spec.scopeSelector.matchExpressions.operator: Invalid value: "In": must be ''Exists'' when scope is any of ResourceQuotaScopeTerminating, ResourceQuotaScopeNotTerminating, ResourceQuotaScopeBestEffort, ResourceQuotaScopeNotBestEffort or ResourceQuotaScopeCrossNamespacePodAffinity'
  - 'spec.scopeSelector.matchExpressions.values: Required value: must be at least one value when `operator` is ''In'' or ''NotIn'' for scope selector'
- kind: ValidatingWebhookConfiguration
  with: {webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {name: a, namespace: b}}, rules: [{operations: [CREATE], apiGroups: [example.com], apiVersions: [v1], resources: [widgets]}]}]}
- kind: MutatingWebhookConfiguration
  with: {webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {name: a, namespace: b}}}]}
- kind: MutatingWebhookConfiguration
  with: {webhooks: [{name: a, timeoutSeconds: 31, failurePolicy: x, reinvocationPolicy: x, rules: [{operations: ["*", GET]}]}, {name: b.example.com, sideEffects: Some, admissionReviewVersions: [v2], clientConfig: {service: {port: 0}}}]}
  errors:
  - 'webhooks[0].name: Invalid value: "a": should be a domain with at least three segments separated by dots'
  - 'webhooks[0].rules[0].operations: Invalid value: ["*","GET"]: if ''*'' is present, must not specify other operations'
  - 'webhooks[0].rules[0].operations[1]: Unsupported value: "GET": supported values: "*", "CONNECT", "CREATE", "DELETE", "UPDATE"'
  - 'webhooks[0].rules[0].apiGroups: Required value'
  - 'webhooks[0].rules[0].apiVersions: Required value'
  - 'webhooks[0].rules[0].resources: Required value'
  - 'webhooks[0].failurePolicy: Unsupported value: "x": supported values: "Fail", "Ignore"'
  - 'webhooks[0].sideEffects: Required value: must specify one of None, NoneOnDryRun'
  - 'webhooks[0].timeoutSeconds: Invalid value: 31: the timeout value must be between 1 and 30 seconds'
  - 'webhooks[0].reinvocationPolicy: Unsupported value: "x": supported values: "IfNeeded", "Never"'
  - 'webhooks[0].clientConfig: Required value: exactly one of url or service is required'
  - 'webhooks[0].admissionReviewVersions: Required value: must specify one of v1, v1beta1'
  - 'webhooks[1].sideEffects: Unsupported value: "Some": supported values: "None", "NoneOnDryRun"'
  - 'webhooks[1].clientConfig.service.name: Required value'
  - 'webhooks[1].clientConfig.service.namespace: Required value'
  - 'webhooks[1].clientConfig.service.port: Invalid value: 0: port is not valid: must be between 1 and 65535, inclusive'
  - 'webhooks[1].admissionReviewVersions: Invalid value: ["v2"]: must include at least one of v1, v1beta1'
