apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: databases.db.example.com
spec:
  group: db.example.com
  scope: Namespaced
  names:
    kind: Database
    listKind: DatabaseList
    plural: databases
    singular: database
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - {name: Version, type: string, jsonPath: .status.version}
    - {name: Ready, type: integer, jsonPath: .status.readyReplicas}
    - {name: Last backup, type: date, jsonPath: .status.lastBackupTime}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          metadata: {type: object}
          spec:
            type: object
            required: [version]
            properties:
              version: {type: string, minLength: 1}
              replicas: {type: integer, format: int32, minimum: 1, default: 3}
              backupSchedule: {type: string, default: "0 3 * * *"}
          status:
            type: object
            properties:
              version: {type: string}
              readyReplicas: {type: integer, format: int32}
              lastBackupTime: {type: string, format: date-time}
              conditions:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [type]
                items:
                  type: object
                  required: [type, status, reason, message, lastTransitionTime]
                  properties:
                    type: {type: string}
                    status: {type: string, enum: ["True", "False", Unknown]}
                    reason: {type: string}
                    message: {type: string}
                    observedGeneration: {type: integer, format: int64}
                    lastTransitionTime: {type: string, format: date-time}
