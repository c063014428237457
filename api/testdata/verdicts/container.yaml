# What a Kubernetes 1.34.3 API server said to each object.
- kind: Pod
  with: {spec: {containers: [{name: '', image: 'nginx:1'}]}}
  errors:
  - 'spec.containers[0].name: Required value'
- kind: Pod
  with: {spec: {containers: [{name: Big_Name, image: ' nginx'}]}}
  errors:
  - 'spec.containers[0].name: Invalid value: "Big_Name": a lowercase RFC 1123 label must consist of lower case alphanumeric characters or ''-'', and must start and end with an alphanumeric character (e.g. ''my-name'', or ''123-abc'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?'')'
  - 'spec.containers[0].image: Invalid value: " nginx": must not have leading or trailing whitespace'
- kind: Pod
  with: {spec: {containers: [{name: app, image: '', imagePullPolicy: Sometimes, terminationMessagePolicy: Log}]}}
  errors:
  - 'spec.containers[0].image: Required value'
  - 'spec.containers[0].terminationMessagePolicy: Unsupported value: "Log": supported values: "File", "FallbackToLogsOnError"'
  - 'spec.containers[0].imagePullPolicy: Unsupported value: "Sometimes": supported values: "Always", "IfNotPresent", "Never"'
- kind: Pod
  with: {spec: {containers: [{name: app, image: nginx}]}}
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'localhost:5000/nginx'}]}}
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:latest'}]}}
- kind: Pod
  with: {spec: {containers: [{name: app, image: Nginx}]}}
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa'}]}}
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:latest@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa'}]}}
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', ports: [{containerPort: 0}, {containerPort: 70000, hostPort: -1, protocol: tcp}]}]}}
  errors:
  - 'spec.containers[0].ports[0].containerPort: Required value'
  - 'spec.containers[0].ports[1].containerPort: Invalid value: 70000: must be between 1 and 65535, inclusive'
  - 'spec.containers[0].ports[1].hostPort: Invalid value: -1: must be between 1 and 65535, inclusive'
  - 'spec.containers[0].ports[1].protocol: Unsupported value: "tcp": supported values: "SCTP", "TCP", "UDP"'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', ports: [{name: a-very-long-port-name, containerPort: 1}, {name: '80', containerPort: 2}, {name: 2nd, containerPort: 3}]}]}}
  errors:
  - 'spec.containers[0].ports[0].name: Invalid value: "a-very-long-port-name": must be no more than 15 characters'
  - 'spec.containers[0].ports[1].name: Invalid value: "80": must contain at least one letter (a-z)'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', ports: [{name: http, containerPort: 1, hostPort: 80}, {name: http, containerPort: 2, hostPort: 80}]}]}}
  errors:
  - 'spec.containers[0].ports[1].name: Duplicate value: "http"'
  - 'spec.containers[0].ports[1].hostPort: Duplicate value: "TCP//80"'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', ports: [{containerPort: 80}, {containerPort: 80}, {containerPort: 81, hostIP: 10.0.0.1}]}]}}
  warnings:
  - 'spec.containers[0].ports[1]: duplicate port definition with spec.containers[0].ports[0]'
  - 'spec.containers[0].ports[2]: hostIP set without hostPort: {Name: HostPort:0 ContainerPort:81 Protocol:TCP HostIP:10.0.0.1}'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', ports: [{containerPort: 80}, {containerPort: 80, hostPort: 80}]}]}}
  warnings:
  - 'spec.containers[0].ports[1]: overlapping port definition with spec.containers[0].ports[0]'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', env: [{name: ''}, {name: a=b}, {name: 1 x}]}]}}
  errors:
  - 'spec.containers[0].env[0].name: Required value'
  - 'spec.containers[0].env[1].name: Invalid value: "a=b": a valid environment variable name must consist only of printable ASCII characters other than ''='''
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', env: [{name: A, value: x}, {name: A, value: z}, {name: A, value: '$(A):z'}]}]}}
  warnings:
  - 'spec.containers[0].env[1]: hides previous definition of "A", which may be dropped when using apply'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', env: [{name: A, value: x}, {name: B, value: $(A)}, {name: A, value: z}]}]}}
  warnings:
  - 'spec.containers[0].env[2]: hides previous definition of "A", which may be dropped when using apply'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', env: [{name: A, value: x}, {name: A, value: x}]}]}}
  warnings:
  - 'spec.containers[0].env[1]: hides previous definition of "A", which may be dropped when using apply'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', env: [{name: A, valueFrom: {}}, {name: B, value: x, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}]}}
  errors:
  - 'spec.containers[0].env[0].valueFrom: Invalid value: "": must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`'
  - 'spec.containers[0].env[1].valueFrom: Invalid value: "": may not be specified when `value` is not empty'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', env: [{name: A, valueFrom: {fieldRef: {fieldPath: spec.foo}}}, {name: B, valueFrom: {fieldRef: {fieldPath: metadata.labels}}}]}]}}
  errors:
  - 'spec.containers[0].env[0].valueFrom.fieldRef.fieldPath: Invalid value: "spec.foo": error converting fieldPath: field label not supported: spec.foo'
  - 'spec.containers[0].env[1].valueFrom.fieldRef.fieldPath: Unsupported value: "metadata.labels": supported values: "metadata.name", "metadata.namespace", "metadata.uid", "spec.nodeName", "spec.serviceAccountName", "status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs"'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', env: [{name: A, valueFrom: {fieldRef: {fieldPath: 'metadata.labels[''a b'']'}}}, {name: B, valueFrom: {fieldRef: {fieldPath: 'spec.x[''a'']'}}}, {name: C, valueFrom: {fieldRef: {apiVersion: v2, fieldPath: metadata.name}}}]}]}}
  errors:
  - 'spec.containers[0].env[0].valueFrom.fieldRef: Invalid value: "a b": name part must consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyName'', or ''my.name'', or ''123-abc'', regex used for validation is ''([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]'')'
  - 'spec.containers[0].env[1].valueFrom.fieldRef.fieldPath: Invalid value: "spec.x[''a'']": error converting fieldPath: field label does not support subscript: spec.x[''a'']'
  - 'spec.containers[0].env[2].valueFrom.fieldRef.fieldPath: Invalid value: "metadata.name": error converting fieldPath: unsupported pod version: v2'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', env: [{name: A, valueFrom: {secretKeyRef: {key: a b}, configMapKeyRef: {name: c}}}]}]}}
  errors:
  - 'spec.containers[0].env[0].valueFrom.configMapKeyRef.key: Required value'
  - 'spec.containers[0].env[0].valueFrom.secretKeyRef.name: Invalid value: "": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
  - 'spec.containers[0].env[0].valueFrom.secretKeyRef.key: Invalid value: "a b": a valid config key must consist of alphanumeric characters, ''-'', ''_'' or ''.'' (e.g. ''key.name'', or ''KEY_NAME'', or ''key-name'', regex used for validation is ''[-._a-zA-Z0-9]+'')'
  - 'spec.containers[0].env[0].valueFrom: Invalid value: "": may not have more than one field specified at a time'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.gpu}}}, {name: B, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1Mi}}}, {name: C, valueFrom: {resourceFieldRef: {resource: requests.memory, divisor: 1m}}}]}]}}
  errors:
  - 'spec.containers[0].env[0].valueFrom.resourceFieldRef.resource: Unsupported value: "limits.gpu": supported values: "limits.cpu", "limits.ephemeral-storage", "limits.memory", "requests.cpu", "requests.ephemeral-storage", "requests.memory"'
  - 'spec.containers[0].env[1].valueFrom.resourceFieldRef.divisor: Invalid value: "limits.cpu": only divisor''s values 1m and 1 are supported with the cpu resource'
  - 'spec.containers[0].env[2].valueFrom.resourceFieldRef.divisor: Invalid value: "requests.memory": only divisor''s values 1, 1k, 1M, 1G, 1T, 1P, 1E, 1Ki, 1Mi, 1Gi, 1Ti, 1Pi, 1Ei are supported with the memory resource'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', env: [{name: A, valueFrom: {fileKeyRef: {volumeName: v, path: p, key: k}}}]}]}}
  errors:
  - 'spec.containers[0].env[0].valueFrom: Invalid value: "": must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', envFrom: [{}, {prefix: a=, configMapRef: {}}, {configMapRef: {name: a}, secretRef: {name: B}}]}]}}
  errors:
  - 'spec.containers[0].envFrom: Invalid value: "": must specify one of: `configMapRef` or `secretRef`'
  - 'spec.containers[0].envFrom[1].prefix: Invalid value: "a=": a valid environment variable name must consist only of printable ASCII characters other than ''='''
  - 'spec.containers[0].envFrom[1].configMapRef.name: Required value'
  - 'spec.containers[0].envFrom[2].secretRef.name: Invalid value: "B": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
  - 'spec.containers[0].envFrom: Invalid value: "": may not have more than one field specified at a time'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', resources: {limits: {cpu: '-1', gpu: 1}}}]}}
  errors:
  - 'spec.containers[0].resources.limits[cpu]: Invalid value: "-1": must be greater than or equal to 0'
  - 'spec.containers[0].resources.limits[gpu]: Invalid value: "gpu": must be a standard resource type or fully qualified'
  - 'spec.containers[0].resources.limits[gpu]: Invalid value: "gpu": must be a standard resource for containers'
  - 'spec.containers[0].resources.requests[cpu]: Invalid value: "-1": must be greater than or equal to 0'
  - 'spec.containers[0].resources.requests[gpu]: Invalid value: "gpu": must be a standard resource type or fully qualified'
  - 'spec.containers[0].resources.requests[gpu]: Invalid value: "gpu": must be a standard resource for containers'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', resources: {limits: {cpu: 1, memory: 1.5Gi}}}]}}
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', resources: {limits: {cpu: 1, memory: 1Gi}, requests: {cpu: 500m}}}]}}
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', resources: {requests: {cpu: '0.0001', memory: 100m}}}]}}
  warnings:
  - 'spec.containers[0].resources.requests[memory]: fractional byte value "100m" is invalid, must be an integer'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', resources: {requests: {cpu: 2}, limits: {cpu: 1}}}]}}
  errors:
  - 'spec.containers[0].resources.requests: Invalid value: "2": must be less than or equal to cpu limit of 1'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', resources: {requests: {example.com/gpu: 1}}}]}}
  errors:
  - 'spec.containers[0].resources.limits: Required value: Limit must be set for non overcommitable resources'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', resources: {requests: {example.com/gpu: 500m}, limits: {example.com/gpu: 1}}}]}}
  errors:
  - 'spec.containers[0].resources.requests[example.com/gpu]: Invalid value: "500m": must be an integer'
  - 'spec.containers[0].resources.requests: Invalid value: "500m": must be equal to example.com/gpu limit of 1'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', resources: {limits: {hugepages-2Mi: 3Mi}}}]}}
  errors:
  - 'spec.containers[0].resources.limits[hugepages-2Mi]: Invalid value: "3Mi": 3Mi is not positive integer multiple of hugepages-2Mi'
  - 'spec.containers[0].resources.requests[hugepages-2Mi]: Invalid value: "3Mi": 3Mi is not positive integer multiple of hugepages-2Mi'
  - 'spec.containers[0].resources: Forbidden: HugePages require cpu or memory'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', resources: {requests: {storage: 1Gi}}}]}}
  errors:
  - 'spec.containers[0].resources.requests[storage]: Invalid value: "storage": must be a standard resource for containers'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', resources: {claims: [{name: gpu}, {name: gpu}, {name: ''}]}}]}}
  errors:
  - 'spec.containers[0].resources.claims[0]: Not found: "gpu": must be one of the names in pod.spec.resourceClaims which is empty'
  - 'spec.containers[0].resources.claims[1]: Duplicate value: "gpu"'
  - 'spec.containers[0].resources.claims[1]: Not found: "gpu": must be one of the names in pod.spec.resourceClaims which is empty'
  - 'spec.containers[0].resources.claims[2]: Required value'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', resizePolicy: [{resourceName: cpu, restartPolicy: Maybe}, {resourceName: cpu}, {resourceName: disk, restartPolicy: NotRequired}]}]}}
  errors:
  - 'spec.containers[0].resizePolicy: Unsupported value: "Maybe": supported values: "NotRequired", "RestartContainer"'
  - 'spec.containers[0].resizePolicy[1]: Duplicate value: "cpu"'
  - 'spec.containers[0].resizePolicy: Required value'
  - 'spec.containers[0].resizePolicy: Unsupported value: "disk": supported values: "cpu", "memory"'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', livenessProbe: {successThreshold: 2, periodSeconds: -1}}]}}
  errors:
  - 'spec.containers[0].livenessProbe: Required value: must specify a handler type'
  - 'spec.containers[0].livenessProbe.periodSeconds: Invalid value: -1: must be greater than or equal to 0'
  - 'spec.containers[0].livenessProbe.successThreshold: Invalid value: 2: must be 1'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', livenessProbe: {exec: {}, httpGet: {port: 80}, terminationGracePeriodSeconds: 0}}]}}
  errors:
  - 'spec.containers[0].livenessProbe.exec.command: Required value'
  - 'spec.containers[0].livenessProbe.httpGet: Forbidden: may not specify more than 1 handler type'
  - 'spec.containers[0].livenessProbe.terminationGracePeriodSeconds: Invalid value: 0: must be greater than 0'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', readinessProbe: {httpGet: {port: 0, scheme: ftp, httpHeaders: [{name: a b, value: c}]}, terminationGracePeriodSeconds: 5}}]}}
  errors:
  - 'spec.containers[0].readinessProbe.httpGet.port: Invalid value: 0: must be between 1 and 65535, inclusive'
  - 'spec.containers[0].readinessProbe.httpGet.scheme: Unsupported value: "ftp": supported values: "HTTP", "HTTPS"'
  - 'spec.containers[0].readinessProbe.httpGet.httpHeaders: Invalid value: "a b": a valid HTTP header must consist of alphanumeric characters or ''-'' (e.g. ''X-Header-Name'', regex used for validation is ''[-A-Za-z0-9]+'')'
  - 'spec.containers[0].readinessProbe.terminationGracePeriodSeconds: Invalid value: 5: must not be set for readinessProbes'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', startupProbe: {tcpSocket: {port: '80'}}, livenessProbe: {grpc: {port: 0}}}]}}
  errors:
  - 'spec.containers[0].livenessProbe.grpc.port: Invalid value: 0: must be between 1 and 65535, inclusive'
  - 'spec.containers[0].startupProbe.tcpSocket.port: Invalid value: "80": must contain at least one letter (a-z)'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', startupProbe: {grpc: {port: 80}}, livenessProbe: {httpGet: {port: web}}, lifecycle: {preStop: {httpGet: {port: 80}}}}]}}
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', lifecycle: {postStart: {}, preStop: {sleep: {seconds: 31}}}}]}}
  errors:
  - 'spec.containers[0].lifecycle.postStart: Required value: must specify a handler type'
  - 'spec.containers[0].lifecycle.preStop.sleep: Invalid value: 31: must be non-negative and less than terminationGracePeriodSeconds (30)'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', lifecycle: {stopSignal: SIGINT}}]}}
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', restartPolicy: Always}]}}
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [1]}}]}]}}
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', volumeMounts: [{name: nope, mountPath: /a}, {name: '', mountPath: /a}, {name: nope, mountPath: ''}]}]}}
  errors:
  - 'spec.containers[0].volumeMounts[0].name: Not found: "nope"'
  - 'spec.containers[0].volumeMounts[1].name: Required value'
  - 'spec.containers[0].volumeMounts[1].name: Not found: ""'
  - 'spec.containers[0].volumeMounts[1].mountPath: Invalid value: "/a": must be unique'
  - 'spec.containers[0].volumeMounts[2].name: Not found: "nope"'
  - 'spec.containers[0].volumeMounts[2].mountPath: Required value'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', securityContext: {runAsUser: -1, runAsGroup: -1, procMount: Unmasked}}]}}
  errors:
  - 'spec.containers[0].securityContext.runAsUser: Invalid value: -1: must be between 0 and 2147483647, inclusive'
  - 'spec.containers[0].securityContext.runAsGroup: Invalid value: -1: must be between 0 and 2147483647, inclusive'
  - 'spec.containers[0].securityContext.procMount: Invalid value: "Unmasked": `hostUsers` must be false to use `Unmasked`'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', securityContext: {privileged: true, allowPrivilegeEscalation: false, capabilities: {add: [CAP_SYS_ADMIN]}}}]}}
  errors:
  - 'spec.containers[0].securityContext: Invalid value: {"Capabilities":{"Add":["CAP_SYS_ADMIN"],"Drop":null},"Privileged":true,"SELinuxOptions":null,"WindowsOptions":null,"RunAsUser":null,"RunAsGroup":null,"RunAsNonRoot":null,"ReadOnlyRootFilesystem":null,"AllowPrivilegeEscalation":false,"ProcMount":null,"SeccompProfile":null,"AppArmorProfile":null}: cannot set `allowPrivilegeEscalation` to false and `privileged` to true'
  - 'spec.containers[0].securityContext: Invalid value: {"Capabilities":{"Add":["CAP_SYS_ADMIN"],"Drop":null},"Privileged":true,"SELinuxOptions":null,"WindowsOptions":null,"RunAsUser":null,"RunAsGroup":null,"RunAsNonRoot":null,"ReadOnlyRootFilesystem":null,"AllowPrivilegeEscalation":false,"ProcMount":null,"SeccompProfile":null,"AppArmorProfile":null}: cannot set `allowPrivilegeEscalation` to false and `capabilities.Add` CAP_SYS_ADMIN'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', securityContext: {seccompProfile: {type: Localhost}, appArmorProfile: {type: Other}}}]}}
  errors:
  - 'spec.containers[0].securityContext.seccompProfile.localhostProfile: Required value: must be set when seccomp type is Localhost'
  - 'spec.containers[0].securityContext.appArmorProfile.type: Unsupported value: "Other": supported values: "Localhost", "RuntimeDefault", "Unconfined"'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', securityContext: {seccompProfile: {type: RuntimeDefault, localhostProfile: a}, appArmorProfile: {type: RuntimeDefault, localhostProfile: a}}}]}}
  errors:
  - 'spec.containers[0].securityContext.seccompProfile.localhostProfile: Invalid value: {"Type":"RuntimeDefault","LocalhostProfile":"a"}: can only be set when seccomp type is Localhost'
  - 'spec.containers[0].securityContext.appArmorProfile.localhostProfile: Invalid value: "a": can only be set when AppArmor type is Localhost'
- kind: Pod
  with: {spec: {containers: [{name: app, image: 'nginx:1', securityContext: {windowsOptions: {hostProcess: true}}}]}}
  errors:
  - 'spec.hostNetwork: Invalid value: false: hostNetwork must be true if pod contains any hostProcess containers'
