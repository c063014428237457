# What a Kubernetes 1.34.3 API server said to each object.
- kind: Pod
  with: {spec: {securityContext: {windowsOptions: {hostProcess: true}}, hostNetwork: true, containers: [{name: a, image: "a:1", securityContext: {windowsOptions: {hostProcess: false}}}, {name: b, image: "a:1"}]}}
  errors:
  - 'spec.containers[0].securityContext.windowsOptions.hostProcess: Invalid value: false: pod hostProcess value must be identical if both are specified, was true'
  - 'spec: Invalid value: "": If pod contains any hostProcess containers then all containers must be HostProcess containers'
- kind: Pod
  with: {spec: {volumes: [{name: a, glusterfs: {endpoints: e, path: p}}, {name: b, cephfs: {monitors: [m]}}]}}
  warnings:
  - 'spec.volumes[0].glusterfs: deprecated in v1.25, non-functional in v1.26+'
  - 'spec.volumes[1].cephfs: deprecated in v1.28, non-functional in v1.31+'
- kind: Pod
  with: {spec: {initContainers: [{name: s, image: "a:1", restartPolicy: Always, resources: {limits: {cpu: 1, memory: 1Gi}}}], containers: [{name: a, image: "a:1", resources: {limits: {cpu: 1, memory: 1Gi}}}]}}
- kind: Pod
  with: {spec: {initContainers: [{name: s, image: "a:1"}], containers: [{name: a, image: "a:1", resources: {limits: {cpu: 1, memory: 1Gi}}}]}}
- kind: Pod
  with: {spec: {initContainers: [{name: s, image: "a:1", restartPolicy: Never, livenessProbe: {exec: {command: [x]}}}]}}
  errors:
  - 'spec.initContainers[0].livenessProbe: Forbidden: may not be set for init containers without restartPolicy=Always'
- kind: Pod
  with: {spec: {restartPolicy: Never, containers: [{name: a, image: "a:1", resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]}]}}
  errors:
  - 'spec.containers[0].resizePolicy: Invalid value: "RestartContainer": must be ''NotRequired'' when `restartPolicy` is ''Never'''
- kind: Pod
  with: {spec: {resources: {limits: {cpu: 1, hugepages-2Mi: 2Mi}}, containers: [{name: a, image: "a:1", resources: {limits: {cpu: 1, hugepages-2Mi: 4Mi}}}]}}
  errors:
  - 'spec.resources.requests[hugepages-2Mi]: Invalid value: "2Mi": must be greater than or equal to aggregate container requests of 4Mi'
  - 'spec.resources.limits[hugepages-2Mi]: Invalid value: "2Mi": must be greater than or equal to aggregate container limits of 4Mi'
  - 'spec.resources.containers[0][hugepages-2Mi].limits: Invalid value: "4Mi": must be less than or equal to pod limits of 2Mi'
- kind: Pod
  with: {spec: {resources: {requests: {cpu: 1}}, containers: [{name: a, image: "a:1", resources: {limits: {cpu: 1, hugepages-2Mi: 4Mi}}}]}}
- kind: Pod
  update: {spec: {nodeName: one}}
  errors:
  - "spec: Forbidden: pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)\n@@ -42,7 +42,7 @@\n  \"NodeSelector\": null,\n  \"ServiceAccountName\": \"default\",\n  \"AutomountServiceAccountToken\": null,\n- \"NodeName\": \"\",\n+ \"NodeName\": \"one\",\n  \"SecurityContext\": {\n   \"HostNetwork\": false,\n   \"HostPID\": false,\n"
- kind: Pod
  update: {spec: {containers: [{name: app, image: "nginx:1", resources: {requests: {cpu: 1}}}]}}
  errors:
  - "spec: Forbidden: pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)\n@@ -13,7 +13,9 @@\n    \"Env\": null,\n    \"Resources\": {\n     \"Limits\": null,\n-    \"Requests\": null,\n+    \"Requests\": {\n+     \"cpu\": \"1\"\n+    },\n     \"Claims\": null\n    },\n    \"ResizePolicy\": null,\n"
- kind: Pod
  update: {spec: {containers: [{name: app, image: "nginx:1", env: [{name: A, value: b}]}], terminationGracePeriodSeconds: 1}}
  errors:
  - "spec: Forbidden: pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)\n@@ -10,7 +10,13 @@\n    \"WorkingDir\": \"\",\n    \"Ports\": null,\n    \"EnvFrom\": null,\n-   \"Env\": null,\n+   \"Env\": [\n+    {\n+     \"Name\": \"A\",\n+     \"Value\": \"b\",\n+     \"ValueFrom\": null\n+    }\n+   ],\n    \"Resources\": {\n     \"Limits\": null,\n     \"Requests\": null,\n@@ -36,7 +42,7 @@\n  ],\n  \"EphemeralContainers\": null,\n  \"RestartPolicy\": \"Always\",\n- \"TerminationGracePeriodSeconds\": 30,\n+ \"TerminationGracePeriodSeconds\": 1,\n  \"ActiveDeadlineSeconds\": null,\n  \"DNSPolicy\": \"ClusterFirst\",\n  \"NodeSelector\": null,\n"
- kind: Pod
  update: {spec: {containers: [{name: app, image: ""}]}}
  errors:
  - 'spec.containers[0].image: Required value'
- kind: Pod
  with: {spec: {containers: []}}
  errors:
  - 'spec.containers: Required value'
- kind: Pod
  with: {spec: {restartPolicy: Sometimes, dnsPolicy: Mine, hostname: A.b, subdomain: a.b, nodeName: N_1, priorityClassName: ""}}
  errors:
  - 'spec.restartPolicy: Unsupported value: "Sometimes": supported values: "Always", "OnFailure", "Never"'
  - 'spec.dnsPolicy: Unsupported value: "Mine": supported values: "ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"'
  - 'spec.nodeName: Invalid value: "N_1": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
  - 'spec.hostname: Invalid value: "A.b": a lowercase RFC 1123 label must consist of lower case alphanumeric characters or ''-'', and must start and end with an alphanumeric character (e.g. ''my-name'', or ''123-abc'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?'')'
  - 'spec.subdomain: Invalid value: "a.b": must not contain dots'
- kind: Pod
  with: {spec: {activeDeadlineSeconds: 0, nodeSelector: {"a b": "c d"}}}
  errors:
  - 'spec.nodeSelector: Invalid value: "a b": name part must consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyName'', or ''my.name'', or ''123-abc'', regex used for validation is ''([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]'')'
  - 'spec.nodeSelector: Invalid value: "c d": a valid label must be an empty string or consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyValue'', or ''my_value'', or ''12345'', regex used for validation is ''(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?'')'
  - 'spec.activeDeadlineSeconds: Invalid value: 0: must be between 1 and 2147483647, inclusive'
- kind: Pod
  with: {spec: {terminationGracePeriodSeconds: -5}}
- kind: Pod
  with: {spec: {hostnameOverride: x}}
- kind: Pod
  with: {spec: {serviceAccount: default}}
- kind: Pod
  with: {spec: {hostNetwork: true, containers: [{name: a, image: "a:1", ports: [{containerPort: 80}]}]}}
- kind: Pod
  with: {spec: {hostNetwork: true, containers: [{name: a, image: "a:1", ports: [{containerPort: 80, hostPort: 81}]}]}}
  errors:
  - 'spec.containers[0].ports[0].hostPort: Invalid value: 81: must match `containerPort` when `hostNetwork` is true'
- kind: Pod
  with: {spec: {initContainers: [{name: app, image: "a:1", readinessProbe: {exec: {command: [x]}}, lifecycle: {}}]}}
  errors:
  - 'spec.initContainers[0].name: Duplicate value: "app"'
  - 'spec.initContainers[0].lifecycle: Forbidden: may not be set for init containers without restartPolicy=Always'
  - 'spec.initContainers[0].readinessProbe: Forbidden: may not be set for init containers without restartPolicy=Always'
- kind: Pod
  with: {spec: {initContainers: [{name: s, image: "a:1", restartPolicy: Never}]}}
- kind: Pod
  with: {spec: {initContainers: [{name: s, image: "a:1", restartPolicy: Always, readinessProbe: {}}]}}
  errors:
  - 'spec.initContainers[0].readinessProbe: Required value: must specify a handler type'
- kind: Pod
  with: {spec: {initContainers: [{name: s, image: "a:1", resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]}]}}
- kind: Pod
  with: {spec: {containers: [{name: a, image: "a:1", ports: [{name: p, containerPort: 80}]}, {name: b, image: "a:1", ports: [{name: p, containerPort: 80}]}]}}
  warnings:
  - 'spec.containers[1].ports[0]: duplicate port definition with spec.containers[0].ports[0]'
  - 'spec.containers[1].ports[0]: duplicate port name "p" with spec.containers[0].ports[0], services and probes that select ports by name will use spec.containers[0].ports[0]'
- kind: Pod
  with: {spec: {ephemeralContainers: [{name: e, image: "a:1"}]}}
  errors:
  - 'spec.ephemeralContainers: Forbidden: cannot be set on create'
- kind: Pod
  with: {spec: {dnsPolicy: None}}
  errors:
  - 'spec.dnsConfig: Required value: must provide `dnsConfig` when `dnsPolicy` is None'
- kind: Pod
  with: {spec: {dnsPolicy: None, dnsConfig: {}}}
  errors:
  - 'spec.dnsConfig.nameservers: Required value: must provide at least one DNS nameserver when `dnsPolicy` is None'
- kind: Pod
  with: {spec: {dnsConfig: {nameservers: [a, 1.1.1.1, 1.1.1.2, 1.1.1.3], searches: ["a b", ., _x.y.], options: [{}]}}}
  errors:
  - 'spec.dnsConfig.nameservers: Invalid value: ["a","1.1.1.1","1.1.1.2","1.1.1.3"]: must not have more than 3 nameservers'
  - 'spec.dnsConfig.nameservers[0]: Invalid value: "a": must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)'
  - 'spec.dnsConfig.searches[0]: Invalid value: "a b": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''_'', ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''_?[a-z0-9]([-_a-z0-9]*[a-z0-9])?(\._?[a-z0-9]([-_a-z0-9]*[a-z0-9])?)*'')'
  - 'spec.dnsConfig.options[0]: Required value: must not be empty'
- kind: Pod
  with: {spec: {hostAliases: [{ip: x, hostnames: [A]}]}}
  errors:
  - 'spec.hostAliases[0].ip: Invalid value: "x": must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)'
  - 'spec.hostAliases[0].hostnames[0]: Invalid value: "A": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
- kind: Pod
  with: {spec: {hostAliases: [{ip: 1.1.1.1}, {ip: 1.1.1.1}], imagePullSecrets: [{name: a}, {name: a}, {}]}}
  warnings:
  - 'spec.hostAliases[1].ip: duplicate ip "1.1.1.1"'
  - 'spec.imagePullSecrets[1].name: duplicate name "a"'
  - 'spec.imagePullSecrets[2].name: invalid empty name ""'
- kind: Pod
  with: {spec: {readinessGates: [{conditionType: "a b"}], schedulingGates: [{name: a}, {name: a}, {name: "b c"}]}}
  errors:
  - 'spec.readinessGates[0].conditionType: Invalid value: "a b": name part must consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyName'', or ''my.name'', or ''123-abc'', regex used for validation is ''([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]'')'
  - 'spec.schedulingGates[1]: Duplicate value: "a"'
  - 'spec.schedulingGates[2]: Invalid value: "b c": name part must consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyName'', or ''my.name'', or ''123-abc'', regex used for validation is ''([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]'')'
- kind: Pod
  with: {spec: {nodeName: one, schedulingGates: [{name: a}]}}
  errors:
  - 'spec.nodeName: Forbidden: cannot be set until all schedulingGates have been cleared'
- kind: Pod
  with: {spec: {securityContext: {fsGroup: -1, runAsUser: -1, supplementalGroups: [-1], fsGroupChangePolicy: x, supplementalGroupsPolicy: x, seLinuxChangePolicy: MountOption}}}
  errors:
  - 'spec.securityContext.fsGroup: Invalid value: -1: must be between 0 and 2147483647, inclusive'
  - 'spec.securityContext.runAsUser: Invalid value: -1: must be between 0 and 2147483647, inclusive'
  - 'spec.securityContext.supplementalGroups[0]: Invalid value: -1: must be between 0 and 2147483647, inclusive'
  - 'spec.securityContext.fsGroupChangePolicy: Unsupported value: "x": supported values: "Always", "OnRootMismatch"'
  - 'spec.securityContext.supplementalGroupsPolicy: Unsupported value: "x": supported values: "Merge", "Strict"'
  - 'spec.securityContext.seLinuxChangePolicy: Unsupported value: "MountOption": supported values: "Recursive"'
- kind: Pod
  with: {spec: {hostNetwork: true, hostIPC: true, securityContext: {sysctls: [{name: net.a, value: "1"}, {name: net.a, value: "1"}, {name: A, value: "1"}, {name: kernel.sem, value: "1"}]}}}
  errors:
  - 'spec.securityContext.sysctls[0].name: Invalid value: "net.a": may not be specified when ''hostNetwork'' is true'
  - 'spec.securityContext.sysctls[1].name: Duplicate value: "net.a"'
  - 'spec.securityContext.sysctls[1].name: Invalid value: "net.a": may not be specified when ''hostNetwork'' is true'
  - 'spec.securityContext.sysctls[2].name: Invalid value: "A": must have at most 253 characters and match regex ^([a-z0-9]([-_a-z0-9]*[a-z0-9])?[\./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?$'
  - 'spec.securityContext.sysctls[3].name: Invalid value: "kernel.sem": may not be specified when ''hostIPC'' is true'
- kind: Pod
  with: {spec: {hostPID: true, shareProcessNamespace: true}}
  errors:
  - 'spec.securityContext.shareProcessNamespace: Invalid value: true: ShareProcessNamespace and HostPID cannot both be enabled'
- kind: Pod
  with: {spec: {hostUsers: false, hostPID: true, hostIPC: true, hostNetwork: true}}
  errors:
  - 'spec.hostNetwork: Forbidden: when `hostUsers` is false'
  - 'spec.HostPID: Forbidden: when `hostUsers` is false'
  - 'spec.HostIPC: Forbidden: when `hostUsers` is false'
- kind: Pod
  with: {spec: {os: {name: plan9}}}
  errors:
  - 'spec.os: Unsupported value: "plan9": supported values: "linux", "windows"'
- kind: Pod
  with: {spec: {os: {name: ""}}}
  errors:
  - 'spec.os.name: Required value'
- kind: Pod
  with: {spec: {os: {name: windows}, hostPID: true, securityContext: {runAsUser: 1}, containers: [{name: a, image: "a:1", securityContext: {privileged: true}}]}}
  errors:
  - 'spec.hostPID: Forbidden: cannot be set for a windows pod'
  - 'spec.securityContext.runAsUser: Forbidden: cannot be set for a windows pod'
  - 'spec.containers[0].securityContext.privileged: Forbidden: cannot be set for a windows pod'
- kind: Pod
  with: {spec: {os: {name: linux}, securityContext: {windowsOptions: {}}}}
  errors:
  - 'spec.securityContext.windowsOptions: Forbidden: windows options cannot be set for a linux pod'
- kind: Pod
  with: {spec: {resources: {limits: {cpu: 1, memory: 1Gi}}}}
- kind: Pod
  with: {spec: {resources: {limits: {cpu: 1}}, containers: [{name: a, image: "a:1", resources: {requests: {cpu: 200m, memory: 1Mi}}}]}}
- kind: Pod
  with: {spec: {resources: {}, containers: [{name: a, image: "a:1", resources: {requests: {cpu: 200m}}}]}}
- kind: Pod
  with: {spec: {resources: {requests: {cpu: 1, ephemeral-storage: 1Gi}, limits: {cpu: 1}}, containers: [{name: a, image: "a:1", resources: {limits: {cpu: 2}}}]}}
  errors:
  - 'spec.resources.requests[ephemeral-storage]: Unsupported value: "ephemeral-storage": supported values: "cpu", "hugepages-", "memory"'
  - 'spec.resources.requests[cpu]: Invalid value: "1": must be greater than or equal to aggregate container requests of 2'
  - 'spec.resources.containers[0][cpu].limits: Invalid value: "2": must be less than or equal to pod limits of 1'
- kind: Pod
  with: {spec: {resourceClaims: [{name: a}, {name: a, resourceClaimName: B}], containers: [{name: a, image: "a:1", resources: {claims: [{name: b}]}}]}}
  errors:
  - 'spec.resourceClaims[0]: Invalid value: {"Name":"a","ResourceClaimName":null,"ResourceClaimTemplateName":null}: must specify one of: `resourceClaimName`, `resourceClaimTemplateName`'
  - 'spec.resourceClaims[1].name: Duplicate value: "a"'
  - 'spec.resourceClaims[1].resourceClaimName: Invalid value: "B": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
  - 'spec.containers[0].resources.claims[0]: Not found: "b": must be one of the names in pod.spec.resourceClaims: a'
- kind: Pod
  with: {spec: {nodeSelector: {beta.kubernetes.io/os: linux, node-role.kubernetes.io/master: ""}}}
  warnings:
  - 'spec.nodeSelector[beta.kubernetes.io/os]: deprecated since v1.14; use "kubernetes.io/os" instead'
  - 'spec.nodeSelector[node-role.kubernetes.io/master]: use "node-role.kubernetes.io/control-plane" instead'
- kind: Pod
  with: {spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {}}}}}
  errors:
  - 'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms: Required value: must have at least one node selector term'
- kind: Pod
  with: {spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In}, {key: a, operator: Exists, values: ["b c"]}, {key: a, operator: Gt}, {key: a, operator: Is}], matchFields: [{key: spec.x, operator: In}, {key: metadata.name, operator: Exists, values: [A]}]}]}}}}}
  errors:
  - 'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].values: Required value: must be specified when `operator` is ''In'' or ''NotIn'''
  - 'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[1].values: Forbidden: may not be specified when `operator` is ''Exists'' or ''DoesNotExist'''
  - 'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[1].values[0]: Invalid value: "b c": a valid label must be an empty string or consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyValue'', or ''my_value'', or ''12345'', regex used for validation is ''(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?'')'
  - 'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[2].values: Required value: must be specified single value when `operator` is ''Lt'' or ''Gt'''
  - 'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[3].operator: Invalid value: "Is": not a valid selector operator'
  - 'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchFields[0].values: Required value: must be only one value when `operator` is ''In'' or ''NotIn'' for node field selector'
  - 'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchFields[0].key: Invalid value: "spec.x": not a valid field selector key'
  - 'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchFields[1].operator: Invalid value: "Exists": not a valid selector operator'
  - 'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchFields[1].values[0]: Invalid value: "A": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
- kind: Pod
  with: {spec: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 0, preference: {}}]}}}}
  errors:
  - 'spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].weight: Invalid value: 0: must be in the range 1-100'
- kind: Pod
  with: {spec: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: failure-domain.beta.kubernetes.io/zone, operator: In, values: ["b c"]}]}}]}}}}
  warnings:
  - 'spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].preference.matchExpressions[0].key: failure-domain.beta.kubernetes.io/zone is deprecated since v1.17; use "topology.kubernetes.io/zone" instead'
  - 'spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].preference.matchExpressions[0].values[0]: b c is invalid, a valid label must be an empty string or consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyValue'',  or ''my_value'',  or ''12345'', regex used for validation is ''(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?'')'
- kind: Pod
  with: {spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{namespaces: [A], labelSelector: {matchExpressions: [{key: a, operator: In}]}}]}}}}
  errors:
  - 'spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[0].values: Required value: must be specified when `operator` is ''In'' or ''NotIn'''
  - 'spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].namespace: Invalid value: "A": a lowercase RFC 1123 label must consist of lower case alphanumeric characters or ''-'', and must start and end with an alphanumeric character (e.g. ''my-name'', or ''123-abc'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?'')'
  - 'spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].topologyKey: Required value: can not be empty'
  - 'spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].topologyKey: Invalid value: "": name part must be non-empty'
  - 'spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].topologyKey: Invalid value: "": name part must consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyName'', or ''my.name'', or ''123-abc'', regex used for validation is ''([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]'')'
- kind: Pod
  with: {spec: {affinity: {podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 101, podAffinityTerm: {topologyKey: z, matchLabelKeys: [a], mismatchLabelKeys: [a]}}]}}}}
  errors:
  - 'spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].weight: Invalid value: 101: must be in the range 1-100'
  - 'spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].podAffinityTerm.matchLabelKeys: Forbidden: must not be specified when labelSelector is not set'
  - 'spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].podAffinityTerm.mismatchLabelKeys: Forbidden: must not be specified when labelSelector is not set'
  - 'spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].podAffinityTerm.matchLabelKeys[0]: Invalid value: "a": exists in both matchLabelKeys and mismatchLabelKeys'
- kind: Pod
  with: {spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z}]}}}}
  warnings:
  - 'spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector: a null labelSelector results in matching no pod'
- kind: Pod
  with: {spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, labelSelector: {}, matchLabelKeys: [app, absent]}]}}}}
- kind: Pod
  with: {spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [app]}]}}}}
  errors:
  - 'spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0][0]: Invalid value: "app": exists in both matchLabelKeys and labelSelector'
- kind: Pod
  with: {spec: {topologySpreadConstraints: [{}, {maxSkew: 1, topologyKey: z, whenUnsatisfiable: ScheduleAnyway, minDomains: 0, nodeTaintsPolicy: x}, {maxSkew: 1, topologyKey: z, whenUnsatisfiable: ScheduleAnyway, matchLabelKeys: [a]}]}}
  errors:
  - 'spec.topologySpreadConstraints[0].maxSkew: Invalid value: 0: must be greater than zero'
  - 'spec.topologySpreadConstraints[0].topologyKey: Required value: can not be empty'
  - 'spec.topologySpreadConstraints[0].whenUnsatisfiable: Unsupported value: "": supported values: "DoNotSchedule", "ScheduleAnyway"'
  - 'spec.topologySpreadConstraints[1].{topologyKey, whenUnsatisfiable}: Duplicate value: "{z, ScheduleAnyway}"'
  - 'spec.topologySpreadConstraints[1].minDomains: Invalid value: 0: must be greater than zero'
  - 'spec.topologySpreadConstraints[1].minDomains: Invalid value: 0: can only use minDomains if whenUnsatisfiable=DoNotSchedule, not ScheduleAnyway'
  - 'spec.topologySpreadConstraints[1].nodeTaintsPolicy: Unsupported value: "x": supported values: "Honor", "Ignore"'
  - 'spec.topologySpreadConstraints[2].matchLabelKeys: Forbidden: must not be specified when labelSelector is not set'
- kind: Pod
  with: {spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {}, matchLabelKeys: [app]}, {maxSkew: 1, topologyKey: beta.kubernetes.io/arch, whenUnsatisfiable: DoNotSchedule}]}}
  warnings:
  - 'spec.topologySpreadConstraints[1].topologyKey: beta.kubernetes.io/arch is deprecated since v1.14; use "kubernetes.io/arch" instead'
  - 'spec.topologySpreadConstraints[1].labelSelector: a null labelSelector results in matching no pod'
- kind: Pod
  with: {spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [app]}]}}
  errors:
  - 'spec.topologySpreadConstraints[0][0]: Invalid value: "app": exists in both matchLabelKeys and labelSelector'
- kind: Pod
  with: {spec: {tolerations: [{value: "a b"}, {key: a, operator: Exists, value: b}, {key: a, operator: Gt, effect: Never}, {key: a, tolerationSeconds: 1}]}}
  errors:
  - 'spec.tolerations[0].operator: Invalid value: "": operator must be Exists when `key` is empty, which means "match all values and all keys"'
  - 'spec.tolerations[0].operator: Invalid value: "a b": a valid label must be an empty string or consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyValue'', or ''my_value'', or ''12345'', regex used for validation is ''(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?'')'
  - 'spec.tolerations[1].operator: Invalid value: "b": value must be empty when `operator` is ''Exists'''
  - 'spec.tolerations[2].operator: Unsupported value: "Gt": supported values: "Equal", "Exists"'
  - 'spec.tolerations[2].effect: Unsupported value: "Never": supported values: "NoSchedule", "PreferNoSchedule", "NoExecute"'
  - 'spec.tolerations[3].effect: Invalid value: "": effect must be ''NoExecute'' when `tolerationSeconds` is set'
- kind: Pod
  with: {spec: {volumes: [{name: v}, {name: s, secret: {secretName: s}}, {name: h, hostPath: {path: /a}}, {name: d, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: metadata.name}}]}}, {name: p, projected: {sources: [{serviceAccountToken: {path: t}}]}}]}}
- kind: Pod
  with: {spec: {volumes: [{name: v, image: {reference: "a:1"}}], containers: [{name: a, image: "a:1", volumeMounts: [{name: v, mountPath: /a}]}]}}
- kind: Pod
  with: {spec: {volumes: [{name: v}, {name: v}, {name: V}, {name: ""}]}}
  errors:
  - 'spec.volumes[1].name: Duplicate value: "v"'
  - 'spec.volumes[2].name: Invalid value: "V": a lowercase RFC 1123 label must consist of lower case alphanumeric characters or ''-'', and must start and end with an alphanumeric character (e.g. ''my-name'', or ''123-abc'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?'')'
  - 'spec.volumes[3].name: Required value'
- kind: Pod
  with: {spec: {volumes: [{name: v, emptyDir: {sizeLimit: "-1"}, configMap: {name: c}}], containers: [{name: a, image: "a:1", volumeMounts: [{name: v, mountPath: /a}]}]}}
  errors:
  - 'spec.volumes[0].emptyDir.sizeLimit: Forbidden: SizeLimit field must be a valid resource quantity'
  - 'spec.volumes[0].configMap: Forbidden: may not specify more than 1 volume type'
  - 'spec.containers[0].volumeMounts[0].name: Not found: "v"'
- kind: Pod
  with: {spec: {volumes: [{name: a, secret: {defaultMode: 644, items: [{path: /a}, {key: k, path: ../a}, {key: k, path: ..a, mode: -1}]}}, {name: b, configMap: {}}, {name: c, persistentVolumeClaim: {claimName: ""}}]}}
  errors:
  - 'spec.volumes[0].secret.secretName: Required value'
  - 'spec.volumes[0].secret.defaultMode: Invalid value: 644: must be a number between 0 and 0777 (octal), both inclusive'
  - 'spec.volumes[0].secret.items[0].key: Required value'
  - 'spec.volumes[0].secret.items[0].path: Invalid value: "/a": must be a relative path'
  - 'spec.volumes[0].secret.items[1].path: Invalid value: "../a": must not contain ''..'''
  - 'spec.volumes[0].secret.items[2].path: Invalid value: "..a": must not start with ''..'''
  - 'spec.volumes[0].secret.items[2].mode: Invalid value: -1: must be a number between 0 and 0777 (octal), both inclusive'
  - 'spec.volumes[1].configMap.name: Required value'
  - 'spec.volumes[2].persistentVolumeClaim.claimName: Required value'
- kind: Pod
  with: {spec: {volumes: [{name: a, hostPath: {path: /a/../b, type: Dir}}, {name: b, hostPath: {path: ""}}, {name: c, nfs: {server: "", path: x}}, {name: d, csi: {driver: ""}}]}}
  errors:
  - 'spec.volumes[0].hostPath.path: Invalid value: "/a/../b": must not contain ''..'''
  - 'spec.volumes[0].hostPath.type: Unsupported value: "Dir": supported values: "", "BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket"'
  - 'spec.volumes[1].hostPath.path: Required value'
  - 'spec.volumes[2].nfs.server: Required value'
  - 'spec.volumes[2].nfs.path: Invalid value: "x": must be an absolute path'
  - 'spec.volumes[3].csi.driver: Required value'
  - 'spec.volumes[3].csi.driver: Invalid value: "": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
- kind: Pod
  with: {spec: {volumes: [{name: a, downwardAPI: {items: [{path: a}, {path: b, fieldRef: {fieldPath: spec.nodeName}}, {path: c, resourceFieldRef: {resource: limits.cpu}}]}}]}}
  errors:
  - 'spec.volumes[0].downwardAPI: Required value: one of fieldRef and resourceFieldRef is required'
  - 'spec.volumes[0].downwardAPI.fieldRef.fieldPath: Unsupported value: "spec.nodeName": supported values: "metadata.annotations", "metadata.labels", "metadata.name", "metadata.namespace", "metadata.uid"'
  - 'spec.volumes[0].downwardAPI.resourceFieldRef.containerName: Required value'
- kind: Pod
  with: {spec: {volumes: [{name: a, projected: {sources: [{secret: {name: s, items: [{key: k, path: p}]}}, {configMap: {name: c, items: [{key: k, path: p}]}}, {serviceAccountToken: {path: "", expirationSeconds: 1}, secret: {}}]}}]}}
  errors:
  - 'spec.volumes[0].projected: Invalid value: "c": conflicting duplicate paths'
  - 'spec.volumes[0].projected.sources[2].secret.name: Required value'
  - 'spec.volumes[0].projected.sources[2].serviceAccountToken.expirationSeconds: Invalid value: 1: may not specify a duration less than 10 minutes'
  - 'spec.volumes[0].projected.path: Required value'
  - 'spec.volumes[0].projected.sources[2]: Forbidden: may not specify more than 1 volume type per source'
- kind: Pod
  with: {spec: {volumes: [{name: a, ephemeral: {}}, {name: b, ephemeral: {volumeClaimTemplate: {metadata: {name: x}, spec: {}}}}]}}
  errors:
  - 'spec.volumes[0].ephemeral.volumeClaimTemplate: Required value'
  - 'spec.volumes[1].ephemeral.volumeClaimTemplate.metadata.name: Forbidden: cannot be set'
  - 'spec.volumes[1].ephemeral.volumeClaimTemplate.spec.accessModes: Required value: at least 1 access mode is required'
  - 'spec.volumes[1].ephemeral.volumeClaimTemplate.spec.resources[storage]: Required value'
- kind: Pod
  with: {spec: {volumes: [{name: a, gcePersistentDisk: {pdName: ""}}, {name: b, rbd: {monitors: [], image: ""}}]}}
  errors:
  - 'spec.volumes[0].persistentDisk.pdName: Required value'
  - 'spec.volumes[1].rbd.monitors: Required value'
  - 'spec.volumes[1].rbd.image: Required value'
- kind: Pod
  with: {spec: {volumes: [{name: b, rbd: {monitors: [m], image: i}}, {name: g, gitRepo: {repository: r}}]}}
  warnings:
  - 'spec.volumes[0].rbd: deprecated in v1.28, non-functional in v1.31+'
  - 'spec.volumes[1].gitRepo: deprecated in v1.11, and disabled by default in v1.33+'
- kind: Pod
  with: {spec: {volumes: [{name: v}], containers: [{name: a, image: "a:1", volumeMounts: [{name: v, mountPath: /a, subPath: /x, subPathExpr: ../z, mountPropagation: Bidirectional, recursiveReadOnly: Enabled}], volumeDevices: [{name: v, devicePath: /a}, {name: w, devicePath: ../b}]}]}}
  errors:
  - 'spec.containers[0].volumeMounts[0].name: Invalid value: "v": must not already exist in volumeDevices'
  - 'spec.containers[0].volumeMounts[0].mountPath: Invalid value: "/a": must not already exist as a path in volumeDevices'
  - 'spec.containers[0].volumeMounts.subPath: Invalid value: "/x": must be a relative path'
  - 'spec.containers[0].volumeMounts[0].subPathExpr: Invalid value: "../z": subPathExpr and subPath are mutually exclusive'
  - 'spec.containers[0].volumeMounts.subPathExpr: Invalid value: "../z": must not contain ''..'''
  - 'spec.containers[0].volumeMounts.mountPropagation: Forbidden: Bidirectional mount propagation is available only to privileged containers'
  - 'spec.containers[0].volumeMounts.recursiveReadOnly: Forbidden: may only be specified when readOnly is true'
  - 'spec.containers[0].volumeMounts.recursiveReadOnly: Forbidden: may only be specified when mountPropagation is None or not specified'
  - 'spec.containers[0].volumeDevices[0].name: Invalid value: "v": can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode'
  - 'spec.containers[0].volumeDevices[0].name: Invalid value: "v": must not already exist in volumeMounts'
  - 'spec.containers[0].volumeDevices[0].devicePath: Invalid value: "/a": must not already exist as a path in volumeMounts'
  - 'spec.containers[0].volumeDevices[1].name: Not found: "w"'
  - 'spec.containers[0].volumeDevices[1].devicePath: Invalid value: "../b": can not contain backsteps (''..'')'
- kind: Pod
  with: {metadata: {annotations: {controller.kubernetes.io/pod-deletion-cost: "+1"}}}
  errors:
  - 'metadata.annotations[controller.kubernetes.io/pod-deletion-cost]: Invalid value: "+1": must be a 32bit integer'
- kind: Pod
  with: {metadata: {name: a.b}}
  warnings:
  - 'metadata.name: this is used in the Pod''s hostname, which can result in surprising behavior; a DNS label is recommended: [must not contain dots]'
- kind: Pod
  update: {spec: {containers: [{name: app, image: "nginx:2"}]}}
- kind: Pod
  update: {spec: {containers: []}}
  errors:
  - 'spec.containers: Required value'
  - 'spec.containers: Forbidden: pod updates may not add or remove containers'
- kind: Pod
  update: {spec: {hostname: x}}
  errors:
  - "spec: Forbidden: pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)\n@@ -64,7 +64,7 @@\n   \"SELinuxChangePolicy\": null\n  },\n  \"ImagePullSecrets\": null,\n- \"Hostname\": \"\",\n+ \"Hostname\": \"x\",\n  \"Subdomain\": \"\",\n  \"SetHostnameAsFQDN\": null,\n  \"Affinity\": null,\n"
- kind: Pod
  update: {spec: {containers: [{name: app, image: "nginx:1", args: [x]}]}}
  errors:
  - "spec: Forbidden: pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)\n@@ -6,7 +6,9 @@\n    \"Name\": \"app\",\n    \"Image\": \"nginx:1\",\n    \"Command\": null,\n-   \"Args\": null,\n+   \"Args\": [\n+    \"x\"\n+   ],\n    \"WorkingDir\": \"\",\n    \"Ports\": null,\n    \"EnvFrom\": null,\n"
- kind: Pod
  with: {spec: {tolerations: [{operator: Exists}]}}
  update: {spec: {tolerations: [{key: a, operator: Exists}]}}
  errors:
  - 'spec.tolerations: Forbidden: existing toleration can not be modified except its tolerationSeconds'
- kind: Pod
  with: {spec: {activeDeadlineSeconds: 10}}
  update: {spec: {activeDeadlineSeconds: 20}}
  errors:
  - 'spec.activeDeadlineSeconds: Invalid value: 20: must be less than or equal to previous value'
- kind: Pod
  with: {spec: {activeDeadlineSeconds: 10}}
  update: {spec: {activeDeadlineSeconds: null}}
  errors:
  - 'spec.activeDeadlineSeconds: Invalid value: null: must not update from a positive integer to nil value'
- kind: Pod
  update: {spec: {schedulingGates: [{name: a}]}}
  errors:
  - 'spec.schedulingGates[0].name: Forbidden: only deletion is allowed, but found new scheduling gate ''a'''
- kind: Pod
  with: {spec: {schedulingGates: [{name: a}]}}
  update: {spec: {schedulingGates: null, nodeSelector: {a: b}, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{}]}}}}}
- kind: Pod
  with: {spec: {schedulingGates: [{name: a}], nodeSelector: {a: b}}}
  update: {spec: {nodeSelector: {a: c}}}
  errors:
  - 'spec.nodeSelector: Invalid value: {"a":"c"}: only additions to spec.nodeSelector are allowed (no mutations or deletions)'
- kind: Pod
  with: {spec: {schedulingGates: [{name: a}], affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}]}}}}}
  update: {spec: {affinity: null}}
  errors:
  - 'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms: Invalid value: null: no additions/deletions to non-empty NodeSelectorTerms list are allowed'
- kind: Pod
  with: {spec: {schedulingGates: [{name: a}], affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}]}}}}}
  update: {spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: b, operator: Exists}]}]}}}}}
  errors:
  - 'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0]: Invalid value: {"MatchExpressions":[{"Key":"b","Operator":"Exists","Values":null}],"MatchFields":null}: only additions are allowed (no mutations or deletions)'
