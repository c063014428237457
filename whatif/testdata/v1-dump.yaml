apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: dumped, namespace: default, uid: 11111111-2222-3333-4444-555555555555, creationTimestamp: "2025-01-01T00:00:00Z"}
