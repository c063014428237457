# What a Kubernetes 1.34.3 API server said to each object.
- kind: ConfigMap
  with: {data: {"a b": c, "..": d, .ok: e, both: f}, binaryData: {both: YQ==}}
  errors:
  - 'data[..]: Invalid value: "..": must not be ''..'''
  - 'data[a b]: Invalid value: "a b": a valid config key must consist of alphanumeric characters, ''-'', ''_'' or ''.'' (e.g. ''key.name'', or ''KEY_NAME'', or ''key-name'', regex used for validation is ''[-._a-zA-Z0-9]+'')'
  - 'data[both]: Invalid value: "both": duplicate of key present in binaryData'
- kind: ConfigMap
  with: {immutable: true, data: {a: b}}
  update: {immutable: false, data: {a: c}}
  errors:
  - 'immutable: Forbidden: field is immutable when `immutable` is set'
  - 'data: Forbidden: field is immutable when `immutable` is set'
- kind: Secret
  with: {stringData: {a: b}, data: {a: YQ==, c: YQ==}}
- kind: Secret
  with: {type: kubernetes.io/tls}
  errors:
  - 'data[tls.crt]: Required value'
  - 'data[tls.key]: Required value'
- kind: Secret
  with: {type: kubernetes.io/basic-auth}
  errors:
  - 'data[username]: Required value'
  - 'data[password]: Required value'
- kind: Secret
  with: {type: kubernetes.io/ssh-auth}
  errors:
  - 'data[ssh-privatekey]: Required value'
- kind: Secret
  with: {type: kubernetes.io/service-account-token}
  errors:
  - 'metadata.annotations[kubernetes.io/service-account.name]: Required value'
- kind: Secret
  with: {type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: x}}
  errors:
  - 'data[.dockerconfigjson]: Invalid value: "<secret contents redacted>": invalid character ''x'' looking for beginning of value'
- kind: Secret
  with: {immutable: true}
  update: {type: other, stringData: {a: b}}
  errors:
  - 'type: Invalid value: "other": field is immutable'
  - 'data: Forbidden: field is immutable when `immutable` is set'
- kind: ServiceAccount
  with: {metadata: {name: A}}
  errors:
  - 'metadata.name: Invalid value: "A": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
- kind: Role
  with: {metadata: {name: "A:b"}, rules: [{}, {verbs: [get], nonResourceURLs: [/a], resources: [pods]}]}
  errors:
  - 'rules[0].verbs: Required value: verbs must contain at least one value'
  - 'rules[0].apiGroups: Required value: resource rules must supply at least one api group'
  - 'rules[0].resources: Required value: resource rules must supply at least one resource'
  - 'rules[1].nonResourceURLs: Invalid value: ["/a"]: namespaced rules cannot apply to non-resource URLs'
  - 'rules[1].nonResourceURLs: Invalid value: ["/a"]: rules cannot apply to both regular resources and non-resource URLs'
- kind: ClusterRole
  with: {aggregationRule: {}}
  errors:
  - 'aggregationRule.clusterRoleSelectors: Required value: at least one clusterRoleSelector required if aggregationRule is non-nil'
- kind: RoleBinding
  with: {roleRef: {kind: Role, name: a}, subjects: [{kind: User, name: a}, {kind: ServiceAccount, name: a}]}
- kind: RoleBinding
  with: {roleRef: {apiGroup: x, kind: x}, subjects: [{kind: x}, {kind: ServiceAccount, name: A, apiGroup: x}, {kind: Group, name: a, apiGroup: x}]}
  errors:
  - 'roleRef.apiGroup: Unsupported value: "x": supported values: "rbac.authorization.k8s.io"'
  - 'roleRef.kind: Unsupported value: "x": supported values: "Role", "ClusterRole"'
  - 'roleRef.name: Required value'
  - 'subjects[0].name: Required value'
  - 'subjects[0].kind: Unsupported value: "x": supported values: "ServiceAccount", "User", "Group"'
  - 'subjects[1].name: Invalid value: "A": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
  - 'subjects[1].apiGroup: Unsupported value: "x": supported values: ""'
  - 'subjects[2].apiGroup: Unsupported value: "x": supported values: "rbac.authorization.k8s.io"'
- kind: ClusterRoleBinding
  with: {roleRef: {kind: Role, name: a}, subjects: [{kind: ServiceAccount, name: a}]}
  errors:
  - 'roleRef.kind: Unsupported value: "Role": supported values: "ClusterRole"'
  - 'subjects[0].namespace: Required value'
- kind: RoleBinding
  with: {roleRef: {kind: Role, name: a}}
  update: {roleRef: {name: b}}
  errors:
  - 'roleRef: Invalid value: {"APIGroup":"rbac.authorization.k8s.io","Kind":"Role","Name":"b"}: cannot change roleRef'
