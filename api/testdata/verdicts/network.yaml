# What a Kubernetes 1.34.3 API server said to each object.
- kind: Service
  with: {spec: {type: NodePort, ports: [{port: 80, nodePort: 30010}]}}
  update: {spec: {type: ClusterIP, ports: [{port: 80, nodePort: 30011}]}}
  errors:
  - 'spec.ports[0].nodePort: Forbidden: may not be used when `type` is ''ClusterIP'''
- kind: Service
  with: {spec: {type: ExternalName, externalName: example.com}}
  update: {spec: {type: ClusterIP, externalName: null}}
- kind: Service
  with: {spec: {type: LoadBalancer, externalTrafficPolicy: Local}}
  update: {spec: {externalTrafficPolicy: Cluster}}
- kind: Service
- kind: Service
  with: {spec: {ports: null}}
  errors:
  - 'spec.ports: Required value'
- kind: Service
  with: {spec: {type: NodePort, sessionAffinity: ClientIP}}
- kind: Service
  with: {spec: {type: LoadBalancer, externalTrafficPolicy: Local}}
- kind: Service
  with: {spec: {clusterIP: None}}
- kind: Service
  with: {spec: {clusterIP: None, selector: null, sessionAffinity: ClientIP}}
  warnings:
  - 'spec.SessionAffinity is ignored for headless services'
- kind: Service
  with: {spec: {clusterIP: None, type: NodePort}}
  errors:
  - 'spec.clusterIPs[0]: Invalid value: "None": may not be set to ''None'' for NodePort services'
- kind: Service
  with: {spec: {clusterIP: None, ipFamilies: [IPv6]}}
  errors:
  - 'spec.ipFamilies[0]: Invalid value: "IPv6": not configured on this cluster'
- kind: Service
  with: {spec: {clusterIP: None, selector: null, ipFamilyPolicy: SingleStack}}
- kind: Service
  with: {spec: {clusterIP: nope}}
  errors:
  - 'spec.clusterIPs[0]: Invalid value: "nope": must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)'
- kind: Service
  with: {spec: {clusterIPs: [127.96.0.9]}}
  errors:
  - 'spec.clusterIPs: Invalid value: ["127.96.0.9"]: must be empty when `clusterIP` is not specified'
- kind: Service
  with: {spec: {ipFamilyPolicy: PreferDualStack}}
- kind: Service
  with: {spec: {ipFamilyPolicy: RequireDualStack}}
  errors:
  - 'spec.ipFamilyPolicy: Invalid value: "RequireDualStack": this cluster is not configured for dual-stack services'
- kind: Service
  with: {spec: {ipFamilies: [IPv6]}}
  errors:
  - 'spec.ipFamilies[0]: Invalid value: "IPv6": not configured on this cluster'
- kind: Service
  with: {spec: {ipFamilies: [IPv4, IPv6]}}
  errors:
  - 'spec.ipFamilyPolicy: Invalid value: "SingleStack": must be ''RequireDualStack'' or ''PreferDualStack'' when multiple IP families are specified'
- kind: Service
  with: {spec: {ipFamilies: [IPv5], ipFamilyPolicy: Other}}
  errors:
  - 'spec.ipFamilies[0]: Unsupported value: "IPv5": supported values: "IPv4", "IPv6"'
  - 'spec.ipFamilyPolicy: Unsupported value: "Other": supported values: "PreferDualStack", "RequireDualStack", "SingleStack"'
- kind: Service
  with: {spec: {type: ExternalName, externalName: example.com.}}
- kind: Service
  with: {spec: {type: ExternalName, clusterIP: None, ipFamilies: [IPv4]}}
  errors:
  - 'spec.clusterIPs: Forbidden: may not be set for ExternalName services'
  - 'spec.ipFamilies: Forbidden: may not be set for ExternalName services'
  - 'spec.externalName: Required value'
- kind: Service
  with: {spec: {type: Other, sessionAffinity: Other, internalTrafficPolicy: Other, trafficDistribution: Other}}
  errors:
  - 'spec.sessionAffinity: Unsupported value: "Other": supported values: "ClientIP", "None"'
  - 'spec.type: Unsupported value: "Other": supported values: "ClusterIP", "ExternalName", "LoadBalancer", "NodePort"'
  - 'spec.internalTrafficPolicy: Unsupported value: "Other": supported values: "Cluster", "Local"'
  - 'spec.trafficDistribution: Unsupported value: "Other": supported values: "PreferClose", "PreferSameZone", "PreferSameNode"'
- kind: Service
  with: {spec: {ports: [{name: A, port: 0, protocol: x, targetPort: "a b", appProtocol: "a b"}, {name: b, port: 80}, {name: b, port: 80}]}}
  errors:
  - 'spec.ports[0].name: Invalid value: "A": a lowercase RFC 1123 label must consist of lower case alphanumeric characters or ''-'', and must start and end with an alphanumeric character (e.g. ''my-name'', or ''123-abc'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?'')'
  - 'spec.ports[0].port: Invalid value: 0: must be between 1 and 65535, inclusive'
  - 'spec.ports[0].protocol: Unsupported value: "x": supported values: "SCTP", "TCP", "UDP"'
  - 'spec.ports[0].targetPort: Invalid value: "a b": must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)'
  - 'spec.ports[0].appProtocol: Invalid value: "a b": name part must consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyName'', or ''my.name'', or ''123-abc'', regex used for validation is ''([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]'')'
  - 'spec.ports[2].name: Duplicate value: "b"'
  - 'spec.ports[2]: Duplicate value: {"Name":"","Protocol":"TCP","AppProtocol":null,"Port":80,"TargetPort":0,"NodePort":0}'
- kind: Service
  with: {spec: {ports: [{port: 80, nodePort: 30001}], externalTrafficPolicy: Local, healthCheckNodePort: 30002, loadBalancerClass: a, allocateLoadBalancerNodePorts: true, loadBalancerSourceRanges: [x]}}
  errors:
  - 'spec.ports[0].nodePort: Forbidden: may not be used when `type` is ''ClusterIP'''
  - 'spec.LoadBalancerSourceRanges: Forbidden: may only be used when `type` is ''LoadBalancer'''
  - 'spec.LoadBalancerSourceRanges[0]: Invalid value: "x": must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)'
  - 'spec.allocateLoadBalancerNodePorts: Forbidden: may only be used when `type` is ''LoadBalancer'''
  - 'spec.loadBalancerClass: Forbidden: may only be used when `type` is ''LoadBalancer'''
  - 'spec.externalTrafficPolicy: Invalid value: "Local": may only be set for externally-accessible services'
  - 'spec.healthCheckNodePort: Invalid value: 30002: may only be set when `type` is ''LoadBalancer'' and `externalTrafficPolicy` is ''Local'''
- kind: Service
  with: {spec: {externalIPs: [x, 127.0.0.1, 0.0.0.0], selector: {a: "b c"}}}
  errors:
  - 'spec.selector: Invalid value: "b c": a valid label must be an empty string or consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyValue'', or ''my_value'', or ''12345'', regex used for validation is ''(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?'')'
  - 'spec.externalIPs[0]: Invalid value: "x": must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)'
  - 'spec.externalIPs[1]: Invalid value: "127.0.0.1": may not be in the loopback range (127.0.0.0/8, ::1/128)'
  - 'spec.externalIPs[2]: Invalid value: "0.0.0.0": may not be unspecified (0.0.0.0)'
- kind: Service
  with: {spec: {externalIPs: [192.0.2.1], externalName: x}}
  warnings:
  - 'spec.externalName is ignored when spec.type is not "ExternalName"'
- kind: Service
  with: {spec: {sessionAffinity: ClientIP, sessionAffinityConfig: {clientIP: {timeoutSeconds: 0}}}}
  errors:
  - 'spec.sessionAffinityConfig.clientIP.timeoutSeconds: Invalid value: 0: must be greater than 0 and less than 86400'
- kind: Service
  with: {metadata: {name: 1a}}
  errors:
  - 'metadata.name: Invalid value: "1a": a DNS-1035 label must consist of lower case alphanumeric characters or ''-'', start with an alphabetic character, and end with an alphanumeric character (e.g. ''my-name'', or ''abc-123'', regex used for validation is ''[a-z]([-a-z0-9]*[a-z0-9])?'')'
- kind: Service
  with: {spec: {clusterIP: 127.96.0.20}}
  update: {spec: {clusterIP: 127.96.0.21}}
  errors:
  - 'spec.clusterIPs[0]: Invalid value: ["127.96.0.21"]: may not change once set'
- kind: Service
  with: {spec: {clusterIP: 127.96.0.22}}
  update: {spec: {clusterIP: None, clusterIPs: [None]}}
  errors:
  - 'spec.clusterIPs[0]: Invalid value: ["None"]: may not change once set'
- kind: Service
  with: {spec: {type: NodePort}}
  update: {spec: {type: ClusterIP}}
- kind: Service
  with: {spec: {type: LoadBalancer, externalTrafficPolicy: Local, loadBalancerClass: a}}
  update: {spec: {type: NodePort}}
- kind: Service
  update: {spec: {type: ExternalName, externalName: example.com}}
- kind: Service
  with: {spec: {type: NodePort}}
  update: {spec: {clusterIP: null, clusterIPs: null, ports: [{port: 80}]}}
- kind: Service
  with: {spec: {type: LoadBalancer, loadBalancerClass: a}}
  update: {spec: {loadBalancerClass: b}}
  errors:
  - 'spec.loadBalancerClass: Invalid value: "b": may not change once set'
- kind: Endpoints
  with: {subsets: [{addresses: [{ip: 10.0.0.1}], ports: [{port: 80}]}]}
  warnings:
  - 'v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice'
- kind: Endpoints
  with: {subsets: [{ports: [{port: 0}, {port: 1}]}, {addresses: [{ip: x}, {ip: 127.0.0.1, hostname: A}]}]}
  errors:
  - 'subsets[0]: Required value: must specify `addresses` or `notReadyAddresses`'
  - 'subsets[0].ports[0].name: Required value'
  - 'subsets[0].ports[0].port: Invalid value: 0: must be between 1 and 65535, inclusive'
  - 'subsets[0].ports[1].name: Required value'
  - 'subsets[1].addresses[0].ip: Invalid value: "x": must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)'
  - 'subsets[1].addresses[0].ip: Invalid value: "x": must be a valid IP address'
  - 'subsets[1].addresses[1].hostname: Invalid value: "A": a lowercase RFC 1123 label must consist of lower case alphanumeric characters or ''-'', and must start and end with an alphanumeric character (e.g. ''my-name'', or ''123-abc'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?'')'
  - 'subsets[1].addresses[1].ip: Invalid value: "127.0.0.1": may not be in the loopback range (127.0.0.0/8, ::1/128)'
- kind: EndpointSlice
  with: {addressType: IPv4, endpoints: [{addresses: [10.0.0.1]}], ports: [{port: 80}]}
- kind: EndpointSlice
  with: {addressType: IPv4, endpoints: [{addresses: []}, {addresses: [x, "fd00::1", 127.0.0.1]}], ports: [{port: 80}, {port: 81}]}
  errors:
  - 'ports[1].name: Duplicate value: ""'
  - 'endpoints[0].addresses: Required value: must contain at least 1 address'
  - 'endpoints[1].addresses[0]: Invalid value: "x": must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)'
  - 'endpoints[1].addresses: Invalid value: "fd00::1": must be an IPv4 address'
  - 'endpoints[1].addresses[2]: Invalid value: "127.0.0.1": may not be in the loopback range (127.0.0.0/8, ::1/128)'
- kind: EndpointSlice
  errors:
  - 'addressType: Required value'
- kind: Ingress
  errors:
  - 'spec: Invalid value: null: either `defaultBackend` or `rules` must be specified'
- kind: Ingress
  with: {spec: {rules: [{host: 10.0.0.1, http: {paths: []}}, {host: "a.*", http: {paths: [{path: /, backend: {}}, {path: a//.., pathType: Prefix, backend: {}}, {pathType: Regex, backend: {service: {name: 1a, port: {}}}}]}}], tls: [{hosts: [A], secretName: B}]}}
  errors:
  - 'spec.rules[0].host: Invalid value: "10.0.0.1": must be a DNS name, not an IP address'
  - 'spec.rules[0].http.paths: Required value'
  - 'spec.rules[1].host: Invalid value: "a.*": a wildcard DNS-1123 subdomain must start with ''*.'', followed by a valid DNS subdomain, which must consist of lower case alphanumeric characters, ''-'' or ''.'' and end with an alphanumeric character (e.g. ''*.example.com'', regex used for validation is ''\*\.[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
  - 'spec.rules[1].http.paths[0].pathType: Required value: pathType must be specified'
  - 'spec.rules[1].http.paths[1].path: Invalid value: "a//..": must be an absolute path'
  - 'spec.rules[1].http.paths[1].path: Invalid value: "a//..": must not contain ''//'''
  - 'spec.rules[1].http.paths[1].path: Invalid value: "a//..": cannot end with ''/..'''
  - 'spec.rules[1].http.paths[1].backend: Invalid value: "": resource or service backend is required'
  - 'spec.rules[1].http.paths[2].pathType: Unsupported value: "Regex": supported values: "Exact", "ImplementationSpecific", "Prefix"'
  - 'spec.rules[1].http.paths[2].backend.service.name: Invalid value: "1a": a DNS-1035 label must consist of lower case alphanumeric characters or ''-'', start with an alphabetic character, and end with an alphanumeric character (e.g. ''my-name'', or ''abc-123'', regex used for validation is ''[a-z]([-a-z0-9]*[a-z0-9])?'')'
  - 'spec.rules[1].http.paths[2].backend: Required value: port name or number is required'
  - 'spec.tls[0].hosts[0]: Invalid value: "A": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
  - 'spec.tls[0].secretName: Invalid value: "B": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
- kind: Ingress
  with: {metadata: {annotations: {kubernetes.io/ingress.class: a}}, spec: {ingressClassName: b, defaultBackend: {service: {name: a, port: {name: a, number: 1}}}}}
  errors:
  - 'spec.defaultBackend: Invalid value: "": cannot set both port name & port number'
  - 'annotations.kubernetes.io/ingress.class: Invalid value: "a": must match `ingressClassName` when both are specified'
- kind: Ingress
  with: {metadata: {annotations: {kubernetes.io/ingress.class: a}}, spec: {defaultBackend: {service: {name: a, port: {number: 1}}}}}
  warnings:
  - 'annotation "kubernetes.io/ingress.class" is deprecated, please use ''spec.ingressClassName'' instead'
- kind: NetworkPolicy
  with: {spec: {egress: [{ports: [{port: 53}]}]}}
- kind: NetworkPolicy
  with: {spec: {policyTypes: [Both], ingress: [{ports: [{protocol: x, port: 5, endPort: 1}, {endPort: 1}, {port: a, endPort: 1}], from: [{}, {podSelector: {}, ipBlock: {cidr: x}}, {ipBlock: {cidr: 10.0.0.0/8, except: [11.0.0.0/9]}}]}]}}
  errors:
  - 'spec.ingress[0].ports[0].protocol: Unsupported value: "x": supported values: "TCP", "UDP", "SCTP"'
  - 'spec.ingress[0].ports[0].endPort: Invalid value: 5: must be greater than or equal to `port`'
  - 'spec.ingress[0].ports[1].endPort: Invalid value: 1: may not be specified when `port` is not specified'
  - 'spec.ingress[0].ports[2].endPort: Invalid value: 1: may not be specified when `port` is non-numeric'
  - 'spec.ingress[0].from[0]: Required value: must specify a peer'
  - 'spec.ingress[0].from[1].ipBlock.cidr: Invalid value: "x": must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)'
  - 'spec.ingress[0].from[1]: Forbidden: may not specify both ipBlock and another peer'
  - 'spec.ingress[0].from[2].ipBlock.except[0]: Invalid value: "11.0.0.0/9": must be a strict subset of `cidr`'
  - 'spec.policyTypes[0]: Unsupported value: "Both": supported values: "Ingress", "Egress"'
