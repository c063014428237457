# The object of each kind to which a verdict applies its merge patches.
Pod: {apiVersion: v1, metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'nginx:1'}]}}
StatefulSet: {apiVersion: apps/v1, spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'nginx:1'}]}}}}
ReplicaSet: {apiVersion: apps/v1, spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'nginx:1'}]}}}}
ReplicationController: {apiVersion: v1, spec: {template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'nginx:1'}]}}}}
Deployment: {apiVersion: apps/v1, spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'nginx:1'}]}}}}
DaemonSet: {apiVersion: apps/v1, spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'nginx:1'}]}}}}
ControllerRevision: {apiVersion: apps/v1}
PodTemplate: {apiVersion: v1}
Job: {apiVersion: batch/v1, spec: {template: {metadata: {labels: {app: web}}, spec: {restartPolicy: Never, containers: [{name: app, image: 'nginx:1'}]}}}}
CronJob: {apiVersion: batch/v1, spec: {schedule: 0 3 * * *, jobTemplate: {spec: {template: {metadata: {labels: {app: web}}, spec: {restartPolicy: Never, containers: [{name: app, image: 'nginx:1'}]}}}}}}
Service: {apiVersion: v1, spec: {selector: {app: web}, ports: [{port: 80}]}}
Endpoints: {apiVersion: v1}
EndpointSlice: {apiVersion: discovery.k8s.io/v1}
Ingress: {apiVersion: networking.k8s.io/v1}
NetworkPolicy: {apiVersion: networking.k8s.io/v1}
HorizontalPodAutoscaler: {apiVersion: autoscaling/v2, spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
PodDisruptionBudget: {apiVersion: policy/v1}
PersistentVolumeClaim: {apiVersion: v1, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
PersistentVolume: {apiVersion: v1, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /a}}}
StorageClass: {apiVersion: storage.k8s.io/v1}
ConfigMap: {apiVersion: v1}
Secret: {apiVersion: v1}
ServiceAccount: {apiVersion: v1}
Role: {apiVersion: rbac.authorization.k8s.io/v1}
ClusterRole: {apiVersion: rbac.authorization.k8s.io/v1}
RoleBinding: {apiVersion: rbac.authorization.k8s.io/v1}
ClusterRoleBinding: {apiVersion: rbac.authorization.k8s.io/v1}
Namespace: {apiVersion: v1}
Node: {apiVersion: v1}
PriorityClass: {apiVersion: scheduling.k8s.io/v1}
LimitRange: {apiVersion: v1}
ResourceQuota: {apiVersion: v1}
ValidatingWebhookConfiguration: {apiVersion: admissionregistration.k8s.io/v1}
MutatingWebhookConfiguration: {apiVersion: admissionregistration.k8s.io/v1}
