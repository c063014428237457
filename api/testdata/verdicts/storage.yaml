# What a Kubernetes 1.34.3 API server said to each object.
- kind: PersistentVolumeClaim
- kind: PersistentVolumeClaim
  with: {spec: {accessModes: null, resources: null}}
  errors:
  - 'spec.accessModes: Required value: at least 1 access mode is required'
  - 'spec.resources[storage]: Required value'
- kind: PersistentVolumeClaim
  with: {spec: {accessModes: [x, ReadWriteOncePod, ReadWriteOnce], resources: {requests: {storage: 0}}, storageClassName: A, volumeMode: x}}
  errors:
  - 'spec.accessModes: Unsupported value: "x": supported values: "ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"'
  - 'spec.accessModes: Forbidden: may not use ReadWriteOncePod with other access modes'
  - 'spec.resources[storage]: Invalid value: "0": must be greater than zero'
  - 'spec.storageClassName: Invalid value: "A": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
  - 'spec.volumeMode: Unsupported value: "x": supported values: "Block", "Filesystem"'
- kind: PersistentVolumeClaim
  with: {spec: {dataSource: {kind: PersistentVolumeClaim, name: a}}}
- kind: PersistentVolumeClaim
  with: {spec: {dataSource: {kind: Other, name: a}}}
- kind: PersistentVolumeClaim
  with: {spec: {dataSource: {kind: Other, name: a}, dataSourceRef: {kind: Other, name: ""}}}
  errors:
  - 'spec.dataSource: Invalid value: "Other": must be ''PersistentVolumeClaim'' when referencing the default apiGroup'
  - 'spec.dataSourceRef.name: Required value'
  - 'spec.dataSourceRef: Invalid value: "Other": must be ''PersistentVolumeClaim'' when referencing the default apiGroup'
  - 'spec: Invalid value: {}: must match dataSourceRef'
- kind: PersistentVolumeClaim
  update: {spec: {volumeName: v, storageClassName: c}}
- kind: PersistentVolumeClaim
  update: {spec: {accessModes: [ReadWriteMany], volumeMode: Block}}
  errors:
  - "spec: Forbidden: spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims\n@@ -1,6 +1,6 @@\n {\n  \"AccessModes\": [\n-  \"ReadWriteOnce\"\n+  \"ReadWriteMany\"\n  ],\n  \"Selector\": null,\n  \"Resources\": {\n@@ -11,7 +11,7 @@\n  },\n  \"VolumeName\": \"\",\n  \"StorageClassName\": null,\n- \"VolumeMode\": \"Filesystem\",\n+ \"VolumeMode\": \"Block\",\n  \"DataSource\": null,\n  \"DataSourceRef\": null,\n  \"VolumeAttributesClassName\": null\n"
  - 'volumeMode: Invalid value: "Block": field is immutable'
- kind: PersistentVolumeClaim
  update: {spec: {resources: {requests: {storage: 1Mi}}}}
  errors:
  - "spec: Forbidden: spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims\n@@ -6,7 +6,7 @@\n  \"Resources\": {\n   \"Limits\": null,\n   \"Requests\": {\n-   \"storage\": \"1Gi\"\n+   \"storage\": \"1Mi\"\n   }\n  },\n  \"VolumeName\": \"\",\n"
- kind: PersistentVolume
- kind: PersistentVolume
  with: {spec: {capacity: null, accessModes: null, hostPath: null, persistentVolumeReclaimPolicy: x}}
  errors:
  - 'spec.accessModes: Required value'
  - 'spec.capacity: Required value'
  - 'spec.capacity: Unsupported value: null: supported values: "storage"'
  - 'spec.persistentVolumeReclaimPolicy: Unsupported value: "x": supported values: "Delete", "Recycle", "Retain"'
  - 'spec: Required value: must specify a volume type'
- kind: PersistentVolume
  with: {spec: {hostPath: null, local: {path: /a}, capacity: {storage: "-1"}}}
  errors:
  - 'spec.capacity[storage]: Invalid value: -1: must be a valid resource quantity'
  - 'spec.capacity[storage]: Invalid value: "-1": must be greater than zero'
  - 'spec.nodeAffinity: Required value: Local volume requires node affinity'
- kind: PersistentVolume
  with: {spec: {persistentVolumeReclaimPolicy: Recycle}}
  warnings:
  - 'spec.persistentVolumeReclaimPolicy: The Recycle reclaim policy is deprecated. Instead, the recommended approach is to use dynamic provisioning.'
- kind: PersistentVolume
  update: {spec: {hostPath: {path: /b}}}
  errors:
  - "spec.persistentvolumesource: Forbidden: spec.persistentvolumesource is immutable after creation\n@@ -2,7 +2,7 @@\n  \"GCEPersistentDisk\": null,\n  \"AWSElasticBlockStore\": null,\n  \"HostPath\": {\n-  \"Path\": \"/a\",\n+  \"Path\": \"/b\",\n   \"Type\": \"\"\n  },\n  \"Glusterfs\": null,\n"
- kind: StorageClass
  with: {provisioner: a}
- kind: StorageClass
  with: {reclaimPolicy: Recycle, volumeBindingMode: x}
  errors:
  - 'provisioner: Required value'
  - 'reclaimPolicy: Unsupported value: "Recycle": supported values: "Delete", "Retain"'
  - 'volumeBindingMode: Unsupported value: "x": supported values: "Immediate", "WaitForFirstConsumer"'
- kind: StorageClass
  with: {provisioner: a}
  update: {provisioner: b, parameters: {a: b}, reclaimPolicy: Retain, volumeBindingMode: WaitForFirstConsumer}
  errors:
  - 'parameters: Forbidden: updates to parameters are forbidden.'
  - 'provisioner: Forbidden: updates to provisioner are forbidden.'
  - 'reclaimPolicy: Forbidden: updates to reclaimPolicy are forbidden.'
  - 'volumeBindingMode: Invalid value: "WaitForFirstConsumer": field is immutable'
