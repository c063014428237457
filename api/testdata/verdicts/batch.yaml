# What a Kubernetes 1.34.3 API server said to each object.
- kind: Job
  with: {spec: {template: {spec: {restartPolicy: null}}}}
  errors:
  - 'spec.template.spec.restartPolicy: Required value: valid values: "OnFailure", "Never"'
- kind: Job
  with: {metadata: {labels: {app: web}}}
- kind: Job
  with: {spec: {suspend: true}}
  update: {spec: {template: {spec: {containers: [{name: app, image: "nginx:2"}]}}}}
  errors:
  - 'spec.template: Invalid value: {"labels":{"app":"web","batch.kubernetes.io/controller-uid":"the-uid","batch.kubernetes.io/job-name":"web","controller-uid":"the-uid","job-name":"web"},"Spec":{"Volumes":null,"InitContainers":null,"Containers":[{"Name":"app","Image":"nginx:2","Command":null,"Args":null,"WorkingDir":"","Ports":null,"EnvFrom":null,"Env":null,"Resources":{"Limits":null,"Requests":null,"Claims":null},"ResizePolicy":null,"RestartPolicy":null,"RestartPolicyRules":null,"VolumeMounts":null,"VolumeDevices":null,"LivenessProbe":null,"ReadinessProbe":null,"StartupProbe":null,"Lifecycle":null,"TerminationMessagePath":"/dev/termination-log","TerminationMessagePolicy":"File","ImagePullPolicy":"IfNotPresent","SecurityContext":null,"Stdin":false,"StdinOnce":false,"TTY":false}],"EphemeralContainers":null,"RestartPolicy":"Never","TerminationGracePeriodSeconds":30,"ActiveDeadlineSeconds":null,"DNSPolicy":"ClusterFirst","NodeSelector":null,"ServiceAccountName":"","AutomountServiceAccountToken":null,"NodeName":"","SecurityContext":{"HostNetwork":false,"HostPID":false,"HostIPC":false,"ShareProcessNamespace":null,"HostUsers":null,"SELinuxOptions":null,"WindowsOptions":null,"RunAsUser":null,"RunAsGroup":null,"RunAsNonRoot":null,"SupplementalGroups":null,"SupplementalGroupsPolicy":null,"FSGroup":null,"FSGroupChangePolicy":null,"Sysctls":null,"SeccompProfile":null,"AppArmorProfile":null,"SELinuxChangePolicy":null},"ImagePullSecrets":null,"Hostname":"","Subdomain":"","SetHostnameAsFQDN":null,"Affinity":null,"SchedulerName":"default-scheduler","Tolerations":null,"HostAliases":null,"PriorityClassName":"","Priority":null,"PreemptionPolicy":null,"DNSConfig":null,"ReadinessGates":null,"RuntimeClassName":null,"Overhead":null,"EnableServiceLinks":null,"TopologySpreadConstraints":null,"OS":null,"SchedulingGates":null,"ResourceClaims":null,"Resources":null,"HostnameOverride":null}}: field is immutable'
- kind: Job
  with: {spec: {completionMode: Indexed, completions: 2}}
  update: {spec: {completions: null}}
  errors:
  - 'spec.completions: Required value: when completion mode is Indexed'
- kind: Job
  update: {spec: {selector: {matchLabels: {a: b}}}}
  errors:
  - 'spec.selector: Invalid value: {"matchLabels":{"a":"b","batch.kubernetes.io/controller-uid":"the-uid"}}: `selector` not auto-generated'
  - 'spec.template.metadata.labels: Invalid value: {"app":"web","batch.kubernetes.io/controller-uid":"the-uid","batch.kubernetes.io/job-name":"web","controller-uid":"the-uid","job-name":"web"}: `selector` does not match template `labels`'
  - 'spec.selector: Invalid value: {"matchLabels":{"a":"b","batch.kubernetes.io/controller-uid":"the-uid"}}: field is immutable'
- kind: CronJob
  with: {spec: {jobTemplate: {spec: {template: {spec: {restartPolicy: null}}}}}}
  errors:
  - 'spec.jobTemplate.spec.template.spec.restartPolicy: Required value: valid values: "OnFailure", "Never"'
- kind: CronJob
  with: {metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  errors:
  - 'metadata.name: Invalid value: "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa": must be no more than 52 characters'
- kind: CronJob
  with: {spec: {schedule: "0 0 30 2 *"}}
- kind: CronJob
  update: {spec: {schedule: "0 0 * *", timeZone: Nowhere}}
  errors:
  - 'spec.schedule: Invalid value: "0 0 * *": expected exactly 5 fields, found 4: [0 0 * *]'
  - 'spec.timeZone: Invalid value: "Nowhere": unknown time zone Nowhere'
- kind: Job
- kind: Job
  with: {metadata: {labels: {own: label}}, spec: {parallelism: 2}}
- kind: Job
  with: {spec: {template: {metadata: null}}}
- kind: Job
  with: {spec: {parallelism: -1, completions: -1, activeDeadlineSeconds: -1, backoffLimit: -1, ttlSecondsAfterFinished: -1}}
  errors:
  - 'spec.parallelism: Invalid value: -1: must be greater than or equal to 0'
  - 'spec.completions: Invalid value: -1: must be greater than or equal to 0'
  - 'spec.activeDeadlineSeconds: Invalid value: -1: must be greater than or equal to 0'
  - 'spec.backoffLimit: Invalid value: -1: must be greater than or equal to 0'
  - 'spec.ttlSecondsAfterFinished: Invalid value: -1: must be greater than or equal to 0'
- kind: Job
  with: {spec: {completionMode: Other, podReplacementPolicy: Other}}
  errors:
  - 'spec.completionMode: Unsupported value: "Other": supported values: "NonIndexed", "Indexed"'
  - 'spec.podReplacementPolicy: Unsupported value: "Other": supported values: "Failed", "TerminatingOrFailed"'
- kind: Job
  with: {spec: {backoffLimitPerIndex: 1, maxFailedIndexes: 1, successPolicy: {rules: [{succeededCount: 1}]}}}
  errors:
  - 'spec.backoffLimitPerIndex: Invalid value: 1: requires indexed completion mode'
  - 'spec.maxFailedIndexes: Invalid value: 1: requires indexed completion mode'
  - 'spec.successPolicy: Invalid value: {"Rules":[{"SucceededIndexes":null,"SucceededCount":1}]}: requires indexed completion mode'
- kind: Job
  with: {spec: {completionMode: Indexed, completions: 2, maxFailedIndexes: 3, parallelism: 100001}}
  errors:
  - 'spec.backoffLimitPerIndex: Required value: when maxFailedIndexes is specified'
  - 'spec.parallelism: Invalid value: 100001: must be less than or equal to 100000 when completion mode is Indexed'
  - 'spec.maxFailedIndexes: Invalid value: 3: must be less than or equal to completions'
- kind: Job
  with: {spec: {completionMode: Indexed, completions: 2, backoffLimitPerIndex: 1}}
- kind: Job
  with: {spec: {completionMode: Indexed, completions: 100001, backoffLimitPerIndex: 1, parallelism: 10001}}
  errors:
  - 'spec.maxFailedIndexes: Required value: must be specified when completions is above 100000'
  - 'spec.parallelism: Invalid value: 10001: must be less than or equal to 10000 when completions are above 100000 and used with backoff limit per index'
- kind: Job
  with: {spec: {completionMode: Indexed, completions: 200000, backoffLimitPerIndex: 1, maxFailedIndexes: 100001}}
  errors:
  - 'spec.maxFailedIndexes: Invalid value: 100001: must be less than or equal to 100000'
  - 'spec.maxFailedIndexes: Invalid value: 100001: must be less than or equal to 10000 when completions are above 100000 and used with backoff limit per index'
- kind: Job
  with: {metadata: {name: a.b}, spec: {completionMode: Indexed, completions: 2}}
  errors:
  - 'metadata.name: Invalid value: "a.b": will not able to create pod with invalid DNS label: a.b-1'
- kind: Job
  with: {metadata: {name: a.b}}
  warnings:
  - 'metadata.name: this is used in Pod names and hostnames, which can result in surprising behavior; a DNS label is recommended: [must not contain dots]'
- kind: Job
  with: {spec: {managedBy: mine}}
  errors:
  - 'spec.managedBy: Invalid value: "mine": must be a domain-prefixed path (such as "acme.io/foo")'
- kind: Job
  with: {spec: {manualSelector: true}}
  errors:
  - 'spec.selector: Required value'
  - 'spec.template.metadata.labels: Invalid value: {"app":"web"}: `selector` does not match template `labels`'
- kind: Job
  with: {spec: {manualSelector: true, selector: {matchLabels: {a: b}}}}
  errors:
  - 'spec.template.metadata.labels: Invalid value: {"app":"web"}: `selector` does not match template `labels`'
- kind: Job
  with: {spec: {selector: {matchLabels: {app: web}}}}
  errors:
  - 'spec.selector: Invalid value: {"matchLabels":{"app":"web","batch.kubernetes.io/controller-uid":"the-uid"}}: `selector` not auto-generated'
- kind: Job
  with: {spec: {template: {metadata: {labels: {job-name: other}}}}}
  errors:
  - 'spec.template.metadata.labels[job-name]: Invalid value: {"app":"web","batch.kubernetes.io/controller-uid":"the-uid","batch.kubernetes.io/job-name":"web","controller-uid":"the-uid","job-name":"other"}: must be ''web'''
- kind: Job
  with: {spec: {template: {spec: {restartPolicy: Sometimes}}}}
  errors:
  - 'spec.template.spec.restartPolicy: Unsupported value: "Sometimes": supported values: "Always", "OnFailure", "Never"'
  - 'spec.template.spec.restartPolicy: Unsupported value: "Sometimes": supported values: "OnFailure", "Never"'
- kind: Job
  with: {spec: {podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}}}
- kind: Job
  with: {spec: {podReplacementPolicy: TerminatingOrFailed, podFailurePolicy: {rules: [{}, {action: FailIndex, onExitCodes: {values: []}, onPodConditions: [{type: "", status: Maybe}]}]}, template: {spec: {restartPolicy: OnFailure}}}}
  errors:
  - 'spec.podFailurePolicy.rules[0].action: Required value: valid values: ["Count" "FailIndex" "FailJob" "Ignore"]'
  - 'spec.podFailurePolicy.rules[0]: Invalid value: specifying one of OnExitCodes and OnPodConditions is required'
  - 'spec.podFailurePolicy.rules[1].action: Invalid value: "FailIndex": requires the backoffLimitPerIndex to be set'
  - 'spec.podFailurePolicy.rules[1].onExitCodes.operator: Required value: valid values: ["In" "NotIn"]'
  - 'spec.podFailurePolicy.rules[1].onExitCodes.values: Invalid value: []: at least one value is required'
  - 'spec.podFailurePolicy.rules[1].onPodConditions[0].type: Invalid value: "": name part must be non-empty'
  - 'spec.podFailurePolicy.rules[1].onPodConditions[0].type: Invalid value: "": name part must consist of alphanumeric characters, ''-'', ''_'' or ''.'', and must start and end with an alphanumeric character (e.g. ''MyName'', or ''my.name'', or ''123-abc'', regex used for validation is ''([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]'')'
  - 'spec.podFailurePolicy.rules[1].onPodConditions[0].status: Unsupported value: "Maybe": supported values: "False", "True", "Unknown"'
  - 'spec.podFailurePolicy.rules[1]: Invalid value: specifying both OnExitCodes and OnPodConditions is not supported'
  - 'spec.podReplacementPolicy: Unsupported value: "TerminatingOrFailed": supported values: "Failed"'
  - 'spec.template.spec.restartPolicy: Invalid value: "OnFailure": only "Never" is supported when podFailurePolicy is specified'
- kind: Job
  with: {spec: {podFailurePolicy: {rules: [{action: Stop, onExitCodes: {containerName: x, operator: In, values: [2, 0, 2]}}]}}}
  errors:
  - 'spec.podFailurePolicy.rules[0].action: Unsupported value: "Stop": supported values: "Count", "FailIndex", "FailJob", "Ignore"'
  - 'spec.podFailurePolicy.rules[0].onExitCodes.containerName: Invalid value: "x": must be one of the container or initContainer names in the pod template'
  - 'spec.podFailurePolicy.rules[0].onExitCodes.values[1]: Invalid value: 0: must not be 0 for the In operator'
  - 'spec.podFailurePolicy.rules[0].onExitCodes.values[2]: Duplicate value: 2'
  - 'spec.podFailurePolicy.rules[0].onExitCodes.values: Invalid value: [2,0,2]: must be ordered'
- kind: Job
  with: {spec: {completionMode: Indexed, completions: 5, successPolicy: {rules: []}}}
  errors:
  - 'spec.successPolicy.rules: Required value: at least one rules must be specified when the successPolicy is specified'
- kind: Job
  with: {spec: {completionMode: Indexed, completions: 5, successPolicy: {rules: [{}, {succeededCount: 6}, {succeededIndexes: "0-2", succeededCount: 4}, {succeededIndexes: "5"}, {succeededIndexes: "2,1"}, {succeededIndexes: "1-2-3"}, {succeededIndexes: x}, {succeededIndexes: "1-1"}]}}}
  errors:
  - 'spec.successPolicy.rules[0]: Required value: at least one of succeededCount or succeededIndexes must be specified'
  - 'spec.successPolicy.rules[1].succeededCount: Invalid value: 6: must be less than or equal to 5 (the number of specified completions)'
  - 'spec.successPolicy.rules[2].succeededCount: Invalid value: 4: must be less than or equal to 3 (the number of indexes in the specified succeededIndexes field)'
  - 'spec.successPolicy.rules[3].succeededIndexes: Invalid value: "5": error parsing succeededIndexes: too large index: "5"'
  - 'spec.successPolicy.rules[4].succeededIndexes: Invalid value: "2,1": error parsing succeededIndexes: non-increasing order, previous: 2, current: 1'
  - 'spec.successPolicy.rules[5].succeededIndexes: Invalid value: "1-2-3": error parsing succeededIndexes: the fragment "1-2-3" violates the requirement that an index interval can have at most two parts separated by ''-'''
  - 'spec.successPolicy.rules[6].succeededIndexes: Invalid value: "x": error parsing succeededIndexes: cannot convert string to integer for index: "x"'
  - 'spec.successPolicy.rules[7].succeededIndexes: Invalid value: "1-1": error parsing succeededIndexes: non-increasing order, previous: 1, current: 1'
- kind: Job
  update: {spec: {completions: 2, completionMode: Indexed, managedBy: example.com/x}}
  errors:
  - 'spec.completions: Invalid value: 2: can only be modified in tandem with spec.parallelism'
  - 'spec.completionMode: Invalid value: "Indexed": field is immutable'
  - 'spec.managedBy: Invalid value: "example.com/x": field is immutable'
- kind: Job
  update: {spec: {parallelism: 2, backoffLimit: 1, suspend: true, activeDeadlineSeconds: 5}}
- kind: Job
  update: {spec: {template: {spec: {nodeSelector: {a: b}}}}}
  errors:
  - 'spec.template: Invalid value: {"labels":{"app":"web","batch.kubernetes.io/controller-uid":"the-uid","batch.kubernetes.io/job-name":"web","controller-uid":"the-uid","job-name":"web"},"Spec":{"Volumes":null,"InitContainers":null,"Containers":[{"Name":"app","Image":"nginx:1","Command":null,"Args":null,"WorkingDir":"","Ports":null,"EnvFrom":null,"Env":null,"Resources":{"Limits":null,"Requests":null,"Claims":null},"ResizePolicy":null,"RestartPolicy":null,"RestartPolicyRules":null,"VolumeMounts":null,"VolumeDevices":null,"LivenessProbe":null,"ReadinessProbe":null,"StartupProbe":null,"Lifecycle":null,"TerminationMessagePath":"/dev/termination-log","TerminationMessagePolicy":"File","ImagePullPolicy":"IfNotPresent","SecurityContext":null,"Stdin":false,"StdinOnce":false,"TTY":false}],"EphemeralContainers":null,"RestartPolicy":"Never","TerminationGracePeriodSeconds":30,"ActiveDeadlineSeconds":null,"DNSPolicy":"ClusterFirst","NodeSelector":{"a":"b"},"ServiceAccountName":"","AutomountServiceAccountToken":null,"NodeName":"","SecurityContext":{"HostNetwork":false,"HostPID":false,"HostIPC":false,"ShareProcessNamespace":null,"HostUsers":null,"SELinuxOptions":null,"WindowsOptions":null,"RunAsUser":null,"RunAsGroup":null,"RunAsNonRoot":null,"SupplementalGroups":null,"SupplementalGroupsPolicy":null,"FSGroup":null,"FSGroupChangePolicy":null,"Sysctls":null,"SeccompProfile":null,"AppArmorProfile":null,"SELinuxChangePolicy":null},"ImagePullSecrets":null,"Hostname":"","Subdomain":"","SetHostnameAsFQDN":null,"Affinity":null,"SchedulerName":"default-scheduler","Tolerations":null,"HostAliases":null,"PriorityClassName":"","Priority":null,"PreemptionPolicy":null,"DNSConfig":null,"ReadinessGates":null,"RuntimeClassName":null,"Overhead":null,"EnableServiceLinks":null,"TopologySpreadConstraints":null,"OS":null,"SchedulingGates":null,"ResourceClaims":null,"Resources":null,"HostnameOverride":null}}: field is immutable'
- kind: Job
  with: {spec: {suspend: true}}
  update: {spec: {template: {metadata: {annotations: {a: b}}, spec: {nodeSelector: {a: b}, tolerations: [{operator: Exists}]}}}}
- kind: Job
  with: {spec: {completionMode: Indexed, completions: 2}}
  update: {spec: {completions: 3, backoffLimitPerIndex: 1, successPolicy: {rules: [{succeededCount: 1}]}}}
  errors:
  - 'spec.completions: Invalid value: 3: can only be modified in tandem with spec.parallelism'
  - 'spec.backoffLimitPerIndex: Invalid value: 1: field is immutable'
  - 'spec.successPolicy: Invalid value: {"Rules":[{"SucceededIndexes":null,"SucceededCount":1}]}: field is immutable'
- kind: Job
  with: {spec: {completionMode: Indexed, completions: 2}}
  update: {spec: {completions: 3, parallelism: 3}}
- kind: Job
  update: {spec: {podFailurePolicy: {rules: [{action: Ignore, onExitCodes: {operator: In, values: [1]}}]}}}
  errors:
  - 'spec.podReplacementPolicy: Unsupported value: "TerminatingOrFailed": supported values: "Failed"'
  - 'spec.podFailurePolicy: Invalid value: {"Rules":[{"Action":"Ignore","OnExitCodes":{"ContainerName":null,"Operator":"In","Values":[1]},"OnPodConditions":null}]}: field is immutable'
- kind: CronJob
- kind: CronJob
  with: {spec: {schedule: ""}}
  errors:
  - 'spec.schedule: Required value'
- kind: CronJob
  with: {spec: {schedule: "@every 90s", timeZone: Asia/Tokyo}}
- kind: CronJob
  with: {spec: {schedule: "@often"}}
  errors:
  - 'spec.schedule: Invalid value: "@often": unrecognized descriptor: @often'
- kind: CronJob
  with: {spec: {schedule: " @daily"}}
  errors:
  - 'spec.schedule: Invalid value: " @daily": expected exactly 5 fields, found 1: [@daily]'
- kind: CronJob
  with: {spec: {schedule: " "}}
  errors:
  - 'spec.schedule: Invalid value: " ": expected exactly 5 fields, found 0: []'
- kind: CronJob
  with: {spec: {schedule: "CRON_TZ=Mars/Base 0 0 * * *"}}
  errors:
  - 'spec.schedule: Invalid value: "CRON_TZ=Mars/Base 0 0 * * *": provided bad location Mars/Base: unknown time zone Mars/Base'
  - 'spec.schedule: Invalid value: "CRON_TZ=Mars/Base 0 0 * * *": cannot use TZ or CRON_TZ in schedule, use timeZone field instead'
- kind: CronJob
  with: {spec: {schedule: "CRON_TZ=UTC 0 0 * * *", timeZone: UTC}}
  errors:
  - 'spec.schedule: Invalid value: "CRON_TZ=UTC 0 0 * * *": cannot use TZ or CRON_TZ in schedule, use timeZone field instead'
- kind: CronJob
  with: {spec: {schedule: "*/0 * * * *"}}
  errors:
  - 'spec.schedule: Invalid value: "*/0 * * * *": step of range should be a positive number: */0'
- kind: CronJob
  with: {spec: {timeZone: ""}}
  errors:
  - 'spec.timeZone: Invalid value: "": timeZone must be nil or non-empty string'
- kind: CronJob
  with: {spec: {timeZone: Local}}
  errors:
  - 'spec.timeZone: Invalid value: "Local": timeZone must be an explicit time zone as defined in https://www.iana.org/time-zones'
- kind: CronJob
  with: {spec: {timeZone: Mars/Base}}
  errors:
  - 'spec.timeZone: Invalid value: "Mars/Base": unknown time zone Mars/Base'
- kind: CronJob
  with: {spec: {timeZone: "UTC 8"}}
  errors:
  - 'spec.timeZone: Invalid value: "UTC 8": unknown time zone UTC 8'
- kind: CronJob
  with: {spec: {concurrencyPolicy: Queue, startingDeadlineSeconds: -1, successfulJobsHistoryLimit: -1, failedJobsHistoryLimit: -1}}
  errors:
  - 'spec.startingDeadlineSeconds: Invalid value: -1: must be greater than or equal to 0'
  - 'spec.concurrencyPolicy: Unsupported value: "Queue": supported values: "Allow", "Forbid", "Replace"'
  - 'spec.successfulJobsHistoryLimit: Invalid value: -1: must be greater than or equal to 0'
  - 'spec.failedJobsHistoryLimit: Invalid value: -1: must be greater than or equal to 0'
- kind: CronJob
  with: {spec: {jobTemplate: {spec: {manualSelector: true, selector: {}}}}}
  errors:
  - 'spec.jobTemplate.spec.selector: Invalid value: {}: `selector` will be auto-generated'
  - 'spec.jobTemplate.spec.manualSelector: Unsupported value: true: supported values: "nil", "false"'
- kind: CronJob
  with: {spec: {jobTemplate: {spec: {podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}}}}}
- kind: CronJob
  with: {spec: {jobTemplate: {spec: {completionMode: Indexed}}}}
  errors:
  - 'spec.jobTemplate.spec.completions: Required value: when completion mode is Indexed'
