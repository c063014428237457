# What a Kubernetes 1.34.3 API server said to each object.
- kind: StatefulSet
  update: {spec: {template: {spec: {containers: [{name: A, image: "a:1"}]}}}}
  errors:
  - 'spec.template.spec.containers[0].name: Invalid value: "A": a lowercase RFC 1123 label must consist of lower case alphanumeric characters or ''-'', and must start and end with an alphanumeric character (e.g. ''my-name'', or ''123-abc'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?'')'
- kind: StatefulSet
  with: {spec: {updateStrategy: {type: OnDelete, rollingUpdate: {}}}}
  errors:
  - 'spec.updateStrategy.rollingUpdate: Invalid value: {"Partition":0,"MaxUnavailable":null}: only allowed for updateStrategy ''RollingUpdate'''
- kind: StatefulSet
  with: {spec: {updateStrategy: {type: OnDelete}}}
- kind: StatefulSet
  with: {spec: {template: {spec: {hostname: A, subdomain: B}}}}
- kind: ReplicaSet
  update: {spec: {template: {metadata: {labels: {app: other}}}}}
  errors:
  - 'spec.template.metadata.labels: Invalid value: {"app":"other"}: `selector` does not match template `labels`'
- kind: ReplicationController
  update: {spec: {selector: {app: other}, template: {metadata: {labels: {app: other}}}}}
- kind: Deployment
  with: {spec: {strategy: {type: Recreate}}}
- kind: Deployment
  with: {spec: {selector: {matchLabels: null, matchExpressions: [{key: app, operator: NotIn, values: [web]}]}}}
  errors:
  - 'spec.template.metadata.labels: Invalid value: {"app":"web"}: `selector` does not match template `labels`'
- kind: Deployment
- kind: Deployment
  with: {metadata: {name: a.b}}
  warnings:
  - 'metadata.name: this is used in Pod names and hostnames, which can result in surprising behavior; a DNS label is recommended: [must not contain dots]'
- kind: Deployment
  with: {spec: {replicas: -1, minReadySeconds: 700, revisionHistoryLimit: -1}}
  errors:
  - 'spec.replicas: Invalid value: -1: must be greater than or equal to 0'
  - 'spec.revisionHistoryLimit: Invalid value: -1: must be greater than or equal to 0'
  - 'spec.progressDeadlineSeconds: Invalid value: 600: must be greater than minReadySeconds'
- kind: Deployment
  with: {spec: {selector: null}}
  errors:
  - 'spec.selector: Required value'
  - 'spec.template.metadata.labels: Invalid value: {"app":"web"}: `selector` does not match template `labels`'
- kind: Deployment
  with: {spec: {selector: {matchLabels: {"a b": c}}}}
  errors:
  - 'spec.selector.matchLabels: Invalid value: "a b": name part must consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyName'', or ''my.name'', or ''123-abc'', regex used for validation is ''([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]'')'
  - 'spec.selector: Invalid value: {"matchLabels":{"a b":"c","app":"web"}}: invalid label selector'
- kind: Deployment
  with: {spec: {strategy: {type: Canary}}}
  errors:
  - 'spec.strategy: Unsupported value: {"Type":"Canary","RollingUpdate":null}: supported values: "Recreate", "RollingUpdate"'
- kind: Deployment
  with: {spec: {strategy: {rollingUpdate: {maxSurge: "1", maxUnavailable: 101%}}}}
  errors:
  - 'spec.strategy.rollingUpdate.maxSurge: Invalid value: "1": a valid percent string must be a numeric string followed by an ending ''%'' (e.g. ''1%'', or ''93%'', regex used for validation is ''[0-9]+%'')'
  - 'spec.strategy.rollingUpdate.maxUnavailable: Invalid value: "101%": must not be greater than 100%'
- kind: Deployment
  with: {spec: {strategy: {rollingUpdate: {maxSurge: -1, maxUnavailable: x}}}}
  errors:
  - 'spec.strategy.rollingUpdate.maxUnavailable: Invalid value: "x": a valid percent string must be a numeric string followed by an ending ''%'' (e.g. ''1%'', or ''93%'', regex used for validation is ''[0-9]+%'')'
  - 'spec.strategy.rollingUpdate.maxSurge: Invalid value: -1: must be greater than or equal to 0'
- kind: Deployment
  with: {spec: {strategy: {rollingUpdate: {maxSurge: 0%, maxUnavailable: 0%}}}}
  errors:
  - 'spec.strategy.rollingUpdate.maxUnavailable: Invalid value: "0%": may not be 0 when `maxSurge` is 0'
- kind: Deployment
  with: {spec: {template: {metadata: {labels: {x: "a b"}, annotations: {"a b": c}}, spec: {activeDeadlineSeconds: 5, restartPolicy: Never}}}}
  errors:
  - 'spec.template.labels: Invalid value: "a b": a valid label must be an empty string or consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyValue'', or ''my_value'', or ''12345'', regex used for validation is ''(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?'')'
  - 'spec.template.annotations: Invalid value: "a b": name part must consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyName'', or ''my.name'', or ''123-abc'', regex used for validation is ''([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]'')'
  - 'spec.template.spec.restartPolicy: Unsupported value: "Never": supported values: "Always"'
  - 'spec.template.spec.activeDeadlineSeconds: Forbidden: activeDeadlineSeconds in ReplicaSet is not Supported'
- kind: Deployment
  with: {spec: {template: {spec: {hostNetwork: true, containers: [{name: a, image: " a", ports: [{containerPort: 80}], resources: {limits: {cpu: 1}}}]}}}}
- kind: Deployment
  with: {spec: {template: {spec: {serviceAccountName: A, runtimeClassName: B, priorityClassName: C, preemptionPolicy: D, ephemeralContainers: [{name: e, image: "a:1"}]}}}}
  errors:
  - 'spec.template.spec.serviceAccountName: Invalid value: "A": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
  - 'spec.template.spec.priorityClassName: Invalid value: "C": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
  - 'spec.template.spec.runtimeClassName: Invalid value: "B": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
  - 'spec.template.spec.preemptionPolicy: Unsupported value: "D": supported values: "PreemptLowerPriority", "Never"'
  - 'spec.template.spec.ephemeralContainers: Forbidden: ephemeral containers not allowed in pod template'
- kind: Deployment
  with: {spec: {template: {spec: {terminationGracePeriodSeconds: -1, topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [app]}]}}}}
  warnings:
  - 'spec.template.spec.terminationGracePeriodSeconds: must be >= 0; negative values are invalid and will be treated as 1'
- kind: Deployment
  update: {spec: {selector: {matchLabels: {app: other}}}}
  errors:
  - 'spec.template.metadata.labels: Invalid value: {"app":"web"}: `selector` does not match template `labels`'
  - 'spec.selector: Invalid value: {"matchLabels":{"app":"other"}}: field is immutable'
- kind: Deployment
  update: {spec: {replicas: 3}}
- kind: ReplicaSet
- kind: ReplicaSet
  with: {spec: {selector: {matchLabels: null}, minReadySeconds: -1}}
  errors:
  - 'spec.minReadySeconds: Invalid value: -1: must be greater than or equal to 0'
  - 'spec.selector: Invalid value: {}: empty selector is invalid for deployment'
- kind: ReplicationController
- kind: ReplicationController
  with: {spec: {template: null}}
  errors:
  - 'spec.selector: Required value'
  - 'spec.template: Required value'
- kind: ReplicationController
  with: {spec: {replicas: -1, minReadySeconds: -1, selector: {a: b}, template: {spec: {activeDeadlineSeconds: 1}}}}
  errors:
  - 'spec.minReadySeconds: Invalid value: -1: must be greater than or equal to 0'
  - 'spec.replicas: Invalid value: -1: must be greater than or equal to 0'
  - 'spec.template.metadata.labels: Invalid value: {"app":"web"}: `selector` does not match template `labels`'
  - 'spec.template.spec.activeDeadlineSeconds: Forbidden: activeDeadlineSeconds in ReplicationController is not Supported'
- kind: DaemonSet
- kind: DaemonSet
  with: {spec: {selector: null}}
  errors:
  - 'spec.template.metadata.labels: Invalid value: {"app":"web"}: `selector` does not match template `labels`'
- kind: DaemonSet
  with: {spec: {selector: {matchLabels: null}, template: {spec: {activeDeadlineSeconds: 5, restartPolicy: Never}}}}
  errors:
  - 'spec.selector: Invalid value: {}: empty selector is invalid for daemonset'
  - 'spec.template.spec.restartPolicy: Unsupported value: "Never": supported values: "Always"'
  - 'spec.template.spec.activeDeadlineSeconds: Forbidden: activeDeadlineSeconds in DaemonSet is not Supported'
- kind: DaemonSet
  with: {spec: {updateStrategy: {type: Recreate}}}
  errors:
  - 'spec.updateStrategy: Unsupported value: {"Type":"Recreate","RollingUpdate":null}: supported values: "RollingUpdate", "OnDelete"'
- kind: DaemonSet
  with: {spec: {updateStrategy: {rollingUpdate: {maxUnavailable: 0}}}}
  errors:
  - 'spec.updateStrategy.rollingUpdate.maxUnavailable: Required value: cannot be 0 when maxSurge is 0'
- kind: DaemonSet
  with: {spec: {updateStrategy: {rollingUpdate: {maxSurge: 200%}}}}
  errors:
  - 'spec.updateStrategy.rollingUpdate.maxSurge: Invalid value: "200%": must not be greater than 100%'
  - 'spec.updateStrategy.rollingUpdate.maxSurge: Invalid value: "200%": may not be set when maxUnavailable is non-zero'
- kind: DaemonSet
  with: {spec: {updateStrategy: {type: OnDelete, rollingUpdate: {}}}}
- kind: DaemonSet
  update: {spec: {selector: {matchLabels: {app: other}}}}
  errors:
  - 'spec.selector: Invalid value: {"matchLabels":{"app":"other"}}: field is immutable'
  - 'spec.template.metadata.labels: Invalid value: {"app":"web"}: `selector` does not match template `labels`'
- kind: StatefulSet
- kind: StatefulSet
  with: {metadata: {name: a.b}}
  errors:
  - 'metadata.name: Invalid value: "a.b": must not contain dots'
- kind: StatefulSet
  with: {spec: {updateStrategy: {type: RollingUpdate}, volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 100m}}}}], template: {spec: {containers: [{name: a, image: "a:1", volumeMounts: [{name: data, mountPath: /d}]}]}}}}
  warnings:
  - 'spec.volumeClaimTemplates[0].resources.requests[storage]: fractional byte value "100m" is invalid, must be an integer'
- kind: StatefulSet
  with: {spec: {updateStrategy: {rollingUpdate: {maxUnavailable: 2}}}}
- kind: StatefulSet
  with: {spec: {podManagementPolicy: Random, updateStrategy: {type: Recreate}, persistentVolumeClaimRetentionPolicy: {whenScaled: Keep}, ordinals: {start: -1}, serviceName: A.b, replicas: -1}}
  errors:
  - 'spec.podManagementPolicy: Invalid value: "Random": must be ''OrderedReady'' or ''Parallel'''
  - 'spec.updateStrategy: Invalid value: {"Type":"Recreate","RollingUpdate":null}: must be ''RollingUpdate'' or ''OnDelete'''
  - 'spec.persistentVolumeClaimRetentionPolicy.whenScaled: Unsupported value: "Keep": supported values: "Retain", "Delete"'
  - 'spec.replicas: Invalid value: -1: must be greater than or equal to 0'
  - 'spec.ordinals.start: Invalid value: -1: must be greater than or equal to 0'
  - 'spec.serviceName: Invalid value: "A.b": a lowercase RFC 1123 label must consist of lower case alphanumeric characters or ''-'', and must start and end with an alphanumeric character (e.g. ''my-name'', or ''123-abc'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?'')'
- kind: StatefulSet
  with: {spec: {updateStrategy: {type: OnDelete, rollingUpdate: {partition: 1}}}}
  errors:
  - 'spec.updateStrategy.rollingUpdate: Invalid value: {"Partition":1,"MaxUnavailable":null}: only allowed for updateStrategy ''RollingUpdate'''
- kind: StatefulSet
  with: {spec: {updateStrategy: {rollingUpdate: {partition: -1}}, template: {spec: {restartPolicy: Never, activeDeadlineSeconds: 1}}}}
  errors:
  - 'spec.updateStrategy.rollingUpdate.partition: Invalid value: -1: must be greater than or equal to 0'
  - 'spec.template.spec.restartPolicy: Unsupported value: "Never": supported values: "Always"'
  - 'spec.template.spec.activeDeadlineSeconds: Forbidden: activeDeadlineSeconds in StatefulSet is not Supported'
- kind: StatefulSet
  with: {spec: {revisionHistoryLimit: -1}}
  warnings:
  - 'spec.revisionHistoryLimit: a negative value retains all historical revisions; a value >= 0 is recommended'
- kind: StatefulSet
  with: {spec: {volumeClaimTemplates: [{metadata: {name: data}}]}}
  errors:
  - 'spec.volumeClaimTemplates[0].spec.accessModes: Required value: at least 1 access mode is required'
  - 'spec.volumeClaimTemplates[0].spec.resources[storage]: Required value'
- kind: StatefulSet
  with: {spec: {volumeClaimTemplates: [{metadata: {name: Data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}}
  errors:
  - 'spec.template.spec.volumes[0].name: Invalid value: "Data": a lowercase RFC 1123 label must consist of lower case alphanumeric characters or ''-'', and must start and end with an alphanumeric character (e.g. ''my-name'', or ''123-abc'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?'')'
- kind: StatefulSet
  with: {spec: {selector: null}}
  errors:
  - 'spec.selector: Required value'
  - 'spec.template.metadata.labels: Invalid value: {"app":"web"}: `selector` does not match template `labels`'
- kind: StatefulSet
  with: {spec: {selector: {matchExpressions: [{key: a, operator: In}]}}}
  errors:
  - 'spec.selector.matchExpressions[0].values: Required value: must be specified when `operator` is ''In'' or ''NotIn'''
  - 'spec.selector: Invalid value: {"matchLabels":{"app":"web"},"matchExpressions":[{"key":"a","operator":"In"}]}'
- kind: StatefulSet
  update: {spec: {serviceName: other}}
  errors:
  - 'spec: Forbidden: updates to statefulset spec for fields other than ''replicas'', ''ordinals'', ''template'', ''updateStrategy'', ''revisionHistoryLimit'', ''persistentVolumeClaimRetentionPolicy'' and ''minReadySeconds'' are forbidden'
- kind: StatefulSet
  update: {spec: {replicas: 2, revisionHistoryLimit: 2, minReadySeconds: 1, ordinals: {start: 1}}}
- kind: ControllerRevision
  with: {revision: -1}
  errors:
  - 'revision: Invalid value: -1: must be greater than or equal to 0'
  - 'data: Required value: data is mandatory'
- kind: ControllerRevision
  with: {revision: 1, data: {a: b}}
  update: {data: {a: c}, revision: 2}
  errors:
  - 'data: Invalid value: {"a":"c"}: field is immutable'
- kind: PodTemplate
  with: {template: {spec: {containers: []}}}
  errors:
  - 'template.spec.containers: Required value'
