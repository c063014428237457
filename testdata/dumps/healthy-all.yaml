apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T11:05:20Z"
    generateName: agent-
    generation: 1
    labels:
      app: agent
      controller-revision-hash: 85b78d699f
      pod-template-generation: "2"
    name: agent-2rz47
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: agent
      uid: 41868ad5-be95-433c-b6b6-0d56f36f8bd7
    resourceVersion: "480"
    uid: 5fcfc7cb-ac71-41d7-8197-9a836bbbda25
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - node-1
    containers:
    - image: agent:2
      imagePullPolicy: IfNotPresent
      name: agent
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-lgfr6
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/disk-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/memory-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/pid-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/unschedulable
      operator: Exists
    volumes:
    - name: kube-api-access-lgfr6
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:21Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:21Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:20Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: agent:2
      imageID: ""
      lastState: {}
      name: agent
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T11:05:21Z"
    phase: Running
    podIP: 192.0.2.12
    podIPs:
    - ip: 192.0.2.12
    qosClass: BestEffort
    startTime: "2027-01-02T11:05:20Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T11:05:21Z"
    generateName: agent-
    generation: 1
    labels:
      app: agent
      controller-revision-hash: 85b78d699f
      pod-template-generation: "2"
    name: agent-4ngl6
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: agent
      uid: 41868ad5-be95-433c-b6b6-0d56f36f8bd7
    resourceVersion: "503"
    uid: 70727bde-69eb-4068-9740-41a36e18b16a
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - node-3
    containers:
    - image: agent:2
      imagePullPolicy: IfNotPresent
      name: agent
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-lhmcd
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-3
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/disk-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/memory-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/pid-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/unschedulable
      operator: Exists
    volumes:
    - name: kube-api-access-lhmcd
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:22Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:22Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:21Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: agent:2
      imageID: ""
      lastState: {}
      name: agent
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T11:05:22Z"
    phase: Running
    podIP: 192.0.2.15
    podIPs:
    - ip: 192.0.2.15
    qosClass: BestEffort
    startTime: "2027-01-02T11:05:21Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T11:05:22Z"
    generateName: agent-
    generation: 1
    labels:
      app: agent
      controller-revision-hash: 85b78d699f
      pod-template-generation: "2"
    name: agent-69fgq
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: agent
      uid: 41868ad5-be95-433c-b6b6-0d56f36f8bd7
    resourceVersion: "520"
    uid: 844c7f7b-d008-48eb-b2b3-2ad877d8e76f
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - node-2
    containers:
    - image: agent:2
      imagePullPolicy: IfNotPresent
      name: agent
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-72ctt
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-2
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/disk-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/memory-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/pid-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/unschedulable
      operator: Exists
    volumes:
    - name: kube-api-access-72ctt
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:23Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:23Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:22Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: agent:2
      imageID: ""
      lastState: {}
      name: agent
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T11:05:23Z"
    phase: Running
    podIP: 192.0.2.16
    podIPs:
    - ip: 192.0.2.16
    qosClass: BestEffort
    startTime: "2027-01-02T11:05:22Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T11:05:21Z"
    generateName: db-
    generation: 1
    labels:
      app: db
      apps.kubernetes.io/pod-index: "0"
      controller-revision-hash: db-979d5945c
      statefulset.kubernetes.io/pod-name: db-0
    name: db-0
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: db
      uid: 66bae973-2b04-4e20-bef4-533b401fcfa9
    resourceVersion: "501"
    uid: 98d22a68-3656-4d8c-a212-2ad3f06a8432
  spec:
    containers:
    - image: db:2
      imagePullPolicy: IfNotPresent
      name: db
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /data
        name: data
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-j549k
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: db-0
    nodeName: node-2
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: db
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: data-db-0
    - name: kube-api-access-j549k
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:22Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:22Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:21Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: db:2
      imageID: ""
      lastState: {}
      name: db
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T11:05:22Z"
    phase: Running
    podIP: 192.0.2.14
    podIPs:
    - ip: 192.0.2.14
    qosClass: BestEffort
    startTime: "2027-01-02T11:05:21Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T11:05:19Z"
    generateName: db-
    generation: 1
    labels:
      app: db
      apps.kubernetes.io/pod-index: "1"
      controller-revision-hash: db-979d5945c
      statefulset.kubernetes.io/pod-name: db-1
    name: db-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: db
      uid: 66bae973-2b04-4e20-bef4-533b401fcfa9
    resourceVersion: "464"
    uid: 16c1d3a6-e619-4fe9-b5b7-f28aa994bd7c
  spec:
    containers:
    - image: db:2
      imagePullPolicy: IfNotPresent
      name: db
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /data
        name: data
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-65t6r
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: db-1
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: db
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: data-db-1
    - name: kube-api-access-65t6r
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:21Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:21Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:19Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: db:2
      imageID: ""
      lastState: {}
      name: db
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T11:05:20Z"
    phase: Running
    podIP: 192.0.2.11
    podIPs:
    - ip: 192.0.2.11
    qosClass: BestEffort
    startTime: "2027-01-02T11:05:19Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T11:05:13Z"
    generateName: legacy-
    generation: 1
    labels:
      app: legacy
    name: legacy-jswrc
    namespace: shop
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicationController
      name: legacy
      uid: 9cc17ff0-952c-44f6-ae23-3f53e87efd81
    resourceVersion: "364"
    uid: 34bcf600-8f21-48bc-b75f-a1abf6292606
  spec:
    containers:
    - image: legacy:1
      imagePullPolicy: IfNotPresent
      name: legacy
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-j46zq
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-3
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-j46zq
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:14Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:14Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:13Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: legacy:1
      imageID: ""
      lastState: {}
      name: legacy
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T11:05:14Z"
    phase: Running
    podIP: 192.0.2.8
    podIPs:
    - ip: 192.0.2.8
    qosClass: BestEffort
    startTime: "2027-01-02T11:05:13Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T11:05:13Z"
    generateName: migrate-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 4abf47a7-b610-4275-912b-00dffc1afa44
      batch.kubernetes.io/job-name: migrate
      controller-uid: 4abf47a7-b610-4275-912b-00dffc1afa44
      job-name: migrate
    name: migrate-p8k5k
    namespace: shop
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: migrate
      uid: 4abf47a7-b610-4275-912b-00dffc1afa44
    resourceVersion: "390"
    uid: adbaffdd-b85c-4741-8d11-dbd174e1da48
  spec:
    containers:
    - image: migrate:1
      imagePullPolicy: IfNotPresent
      name: migrate
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-pc9wp
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-pc9wp
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:15Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:15Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:13Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: migrate:1
      imageID: ""
      lastState: {}
      name: migrate
      ready: false
      restartCount: 0
      state:
        terminated:
          exitCode: 0
          finishedAt: "2027-01-02T11:05:15Z"
          reason: Completed
          startedAt: "2027-01-02T11:05:14Z"
    phase: Succeeded
    podIP: 192.0.2.9
    podIPs:
    - ip: 192.0.2.9
    qosClass: BestEffort
    startTime: "2027-01-02T11:05:13Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T11:06:00Z"
    generateName: report-29981466-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 94ed9779-0ec3-4df4-bce2-46cc58657e79
      batch.kubernetes.io/job-name: report-29981466
      controller-uid: 94ed9779-0ec3-4df4-bce2-46cc58657e79
      job-name: report-29981466
    name: report-29981466-8bsgn
    namespace: shop
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: report-29981466
      uid: 94ed9779-0ec3-4df4-bce2-46cc58657e79
    resourceVersion: "644"
    uid: a9c421ba-cbb1-440c-8f6c-72a9298776ec
  spec:
    containers:
    - image: report:1
      imagePullPolicy: IfNotPresent
      name: report
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-dzmsz
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-3
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-dzmsz
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:06:02Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:06:02Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:06:00Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: report:1
      imageID: ""
      lastState: {}
      name: report
      ready: false
      restartCount: 0
      state:
        terminated:
          exitCode: 0
          finishedAt: "2027-01-02T11:06:02Z"
          reason: Completed
          startedAt: "2027-01-02T11:06:01Z"
    phase: Succeeded
    podIP: 192.0.2.19
    podIPs:
    - ip: 192.0.2.19
    qosClass: BestEffort
    startTime: "2027-01-02T11:06:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubetick.io/ready-after: 4s
    creationTimestamp: "2027-01-02T11:05:25Z"
    generateName: web-6569d85bb9-
    generation: 1
    labels:
      app: web
      pod-template-hash: 6569d85bb9
    name: web-6569d85bb9-c59zg
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-6569d85bb9
      uid: 57b32287-0d64-4a11-8a9b-d2db0d2439a4
    resourceVersion: "560"
    uid: d052f271-e7fc-473f-8f80-d5c252f6bfe0
  spec:
    containers:
    - env:
      - name: MODE
        valueFrom:
          configMapKeyRef:
            key: mode
            name: settings
      - name: PASSWORD
        valueFrom:
          secretKeyRef:
            key: password
            name: login
      image: web:2
      imagePullPolicy: IfNotPresent
      name: web
      resources:
        requests:
          cpu: 100m
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-fsh66
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: important
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: web
    serviceAccountName: web
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-fsh66
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:30Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:30Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:25Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: web:2
      imageID: ""
      lastState: {}
      name: web
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T11:05:26Z"
    phase: Running
    podIP: 192.0.2.17
    podIPs:
    - ip: 192.0.2.17
    qosClass: Burstable
    startTime: "2027-01-02T11:05:25Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubetick.io/ready-after: 4s
    creationTimestamp: "2027-01-02T11:05:20Z"
    generateName: web-6569d85bb9-
    generation: 1
    labels:
      app: web
      pod-template-hash: 6569d85bb9
    name: web-6569d85bb9-thlzz
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-6569d85bb9
      uid: 57b32287-0d64-4a11-8a9b-d2db0d2439a4
    resourceVersion: "522"
    uid: 144d7c1e-adb0-46f5-8289-f3f110f56596
  spec:
    containers:
    - env:
      - name: MODE
        valueFrom:
          configMapKeyRef:
            key: mode
            name: settings
      - name: PASSWORD
        valueFrom:
          secretKeyRef:
            key: password
            name: login
      image: web:2
      imagePullPolicy: IfNotPresent
      name: web
      resources:
        requests:
          cpu: 100m
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-8nhb5
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-3
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: important
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: web
    serviceAccountName: web
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-8nhb5
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:25Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:25Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:20Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: web:2
      imageID: ""
      lastState: {}
      name: web
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T11:05:21Z"
    phase: Running
    podIP: 192.0.2.13
    podIPs:
    - ip: 192.0.2.13
    qosClass: Burstable
    startTime: "2027-01-02T11:05:20Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubetick.io/ready-after: 4s
    creationTimestamp: "2027-01-02T11:05:30Z"
    generateName: web-6569d85bb9-
    generation: 1
    labels:
      app: web
      pod-template-hash: 6569d85bb9
    name: web-6569d85bb9-wfxl5
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-6569d85bb9
      uid: 57b32287-0d64-4a11-8a9b-d2db0d2439a4
    resourceVersion: "597"
    uid: 10cd3a77-996c-4bd7-b480-f90c5a2ff77c
  spec:
    containers:
    - env:
      - name: MODE
        valueFrom:
          configMapKeyRef:
            key: mode
            name: settings
      - name: PASSWORD
        valueFrom:
          secretKeyRef:
            key: password
            name: login
      image: web:2
      imagePullPolicy: IfNotPresent
      name: web
      resources:
        requests:
          cpu: 100m
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-2xqg6
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-2
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: important
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: web
    serviceAccountName: web
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-2xqg6
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:36Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:36Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:05:30Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: web:2
      imageID: ""
      lastState: {}
      name: web
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T11:05:32Z"
    phase: Running
    podIP: 192.0.2.18
    podIPs:
    - ip: 192.0.2.18
    qosClass: Burstable
    startTime: "2027-01-02T11:05:31Z"
- apiVersion: v1
  kind: ReplicationController
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"ReplicationController","metadata":{"annotations":{},"name":"legacy","namespace":"shop"},"spec":{"replicas":1,"template":{"metadata":{"labels":{"app":"legacy"}},"spec":{"containers":[{"image":"legacy:1","name":"legacy"}]}}}}
    creationTimestamp: "2027-01-02T11:05:13Z"
    generation: 1
    labels:
      app: legacy
    name: legacy
    namespace: shop
    resourceVersion: "367"
    uid: 9cc17ff0-952c-44f6-ae23-3f53e87efd81
  spec:
    replicas: 1
    selector:
      app: legacy
    template:
      metadata:
        labels:
          app: legacy
      spec:
        containers:
        - image: legacy:1
          imagePullPolicy: IfNotPresent
          name: legacy
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 1
    fullyLabeledReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2027-01-02T11:04:51Z"
    labels:
      component: apiserver
      provider: kubernetes
    name: kubernetes
    namespace: default
    resourceVersion: "197"
    uid: 25a22a39-550b-40b0-8355-4dfdea3848bc
  spec:
    clusterIP: 127.96.0.1
    clusterIPs:
    - 127.96.0.1
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: https
      port: 443
      protocol: TCP
      targetPort: 27933
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2027-01-02T11:04:53Z"
    name: metrics
    namespace: kube-system
    resourceVersion: "215"
    uid: bf02a067-41c4-4f05-9214-49e7dcfc4cb5
  spec:
    externalName: localhost
    sessionAffinity: None
    type: ExternalName
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{},"name":"web","namespace":"shop"},"spec":{"ports":[{"port":80}],"selector":{"app":"web"},"type":"NodePort"}}
    creationTimestamp: "2027-01-02T11:05:13Z"
    name: web
    namespace: shop
    resourceVersion: "257"
    uid: 5e467792-bf25-483d-9940-f0d0985aff2f
  spec:
    clusterIP: 127.96.77.82
    clusterIPs:
    - 127.96.77.82
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - nodePort: 32397
      port: 80
      protocol: TCP
      targetPort: 80
    selector:
      app: web
    sessionAffinity: None
    type: NodePort
  status:
    loadBalancer: {}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      deprecated.daemonset.template.generation: "2"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"DaemonSet","metadata":{"annotations":{},"name":"agent","namespace":"shop"},"spec":{"selector":{"matchLabels":{"app":"agent"}},"template":{"metadata":{"labels":{"app":"agent"}},"spec":{"containers":[{"image":"agent:1","name":"agent"}]}}}}
    creationTimestamp: "2027-01-02T11:05:13Z"
    generation: 2
    name: agent
    namespace: shop
    resourceVersion: "521"
    uid: 41868ad5-be95-433c-b6b6-0d56f36f8bd7
  spec:
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: agent
    template:
      metadata:
        labels:
          app: agent
      spec:
        containers:
        - image: agent:2
          imagePullPolicy: IfNotPresent
          name: agent
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    updateStrategy:
      rollingUpdate:
        maxSurge: 0
        maxUnavailable: 1
      type: RollingUpdate
  status:
    currentNumberScheduled: 3
    desiredNumberScheduled: 3
    numberAvailable: 3
    numberMisscheduled: 0
    numberReady: 3
    observedGeneration: 2
    updatedNumberScheduled: 3
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{"kubetick.io/cpu":"150m"},"name":"web","namespace":"shop"},"spec":{"replicas":3,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"annotations":{"kubetick.io/ready-after":"4s"},"labels":{"app":"web"}},"spec":{"containers":[{"env":[{"name":"MODE","valueFrom":{"configMapKeyRef":{"key":"mode","name":"settings"}}},{"name":"PASSWORD","valueFrom":{"secretKeyRef":{"key":"password","name":"login"}}}],"image":"web:1","name":"web","resources":{"requests":{"cpu":"100m"}}}],"priorityClassName":"important","serviceAccountName":"web"}}}}
      kubetick.io/cpu: 150m
    creationTimestamp: "2027-01-02T11:05:13Z"
    generation: 2
    name: web
    namespace: shop
    resourceVersion: "612"
    uid: 7b987ddd-2a55-4642-afdd-6129004d1018
  spec:
    progressDeadlineSeconds: 600
    replicas: 3
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: web
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        annotations:
          kubetick.io/ready-after: 4s
        labels:
          app: web
      spec:
        containers:
        - env:
          - name: MODE
            valueFrom:
              configMapKeyRef:
                key: mode
                name: settings
          - name: PASSWORD
            valueFrom:
              secretKeyRef:
                key: password
                name: login
          image: web:2
          imagePullPolicy: IfNotPresent
          name: web
          resources:
            requests:
              cpu: 100m
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        priorityClassName: important
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        serviceAccount: web
        serviceAccountName: web
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 3
    conditions:
    - lastTransitionTime: "2027-01-02T11:05:18Z"
      lastUpdateTime: "2027-01-02T11:05:18Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-02T11:05:13Z"
      lastUpdateTime: "2027-01-02T11:05:36Z"
      message: ReplicaSet "web-6569d85bb9" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 2
    readyReplicas: 3
    replicas: 3
    updatedReplicas: 3
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "3"
      deployment.kubernetes.io/max-replicas: "4"
      deployment.kubernetes.io/revision: "2"
      kubetick.io/cpu: 150m
    creationTimestamp: "2027-01-02T11:05:20Z"
    generation: 3
    labels:
      app: web
      pod-template-hash: 6569d85bb9
    name: web-6569d85bb9
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: web
      uid: 7b987ddd-2a55-4642-afdd-6129004d1018
    resourceVersion: "601"
    uid: 57b32287-0d64-4a11-8a9b-d2db0d2439a4
  spec:
    replicas: 3
    selector:
      matchLabels:
        app: web
        pod-template-hash: 6569d85bb9
    template:
      metadata:
        annotations:
          kubetick.io/ready-after: 4s
        labels:
          app: web
          pod-template-hash: 6569d85bb9
      spec:
        containers:
        - env:
          - name: MODE
            valueFrom:
              configMapKeyRef:
                key: mode
                name: settings
          - name: PASSWORD
            valueFrom:
              secretKeyRef:
                key: password
                name: login
          image: web:2
          imagePullPolicy: IfNotPresent
          name: web
          resources:
            requests:
              cpu: 100m
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        priorityClassName: important
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        serviceAccount: web
        serviceAccountName: web
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 3
    fullyLabeledReplicas: 3
    observedGeneration: 3
    readyReplicas: 3
    replicas: 3
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "3"
      deployment.kubernetes.io/max-replicas: "4"
      deployment.kubernetes.io/revision: "1"
      kubetick.io/cpu: 150m
    creationTimestamp: "2027-01-02T11:05:13Z"
    generation: 4
    labels:
      app: web
      pod-template-hash: bfdcc8964
    name: web-bfdcc8964
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: web
      uid: 7b987ddd-2a55-4642-afdd-6129004d1018
    resourceVersion: "611"
    uid: 2310ec78-9e99-4b94-b5b8-d9da8970bc65
  spec:
    replicas: 0
    selector:
      matchLabels:
        app: web
        pod-template-hash: bfdcc8964
    template:
      metadata:
        annotations:
          kubetick.io/ready-after: 4s
        labels:
          app: web
          pod-template-hash: bfdcc8964
      spec:
        containers:
        - env:
          - name: MODE
            valueFrom:
              configMapKeyRef:
                key: mode
                name: settings
          - name: PASSWORD
            valueFrom:
              secretKeyRef:
                key: password
                name: login
          image: web:1
          imagePullPolicy: IfNotPresent
          name: web
          resources:
            requests:
              cpu: 100m
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        priorityClassName: important
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        serviceAccount: web
        serviceAccountName: web
        terminationGracePeriodSeconds: 30
  status:
    observedGeneration: 4
    replicas: 0
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{},"name":"db","namespace":"shop"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"db"}},"serviceName":"db","template":{"metadata":{"labels":{"app":"db"}},"spec":{"containers":[{"image":"db:1","name":"db","volumeMounts":[{"mountPath":"/data","name":"data"}]}]}},"volumeClaimTemplates":[{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]}}
    creationTimestamp: "2027-01-02T11:05:13Z"
    generation: 2
    name: db
    namespace: shop
    resourceVersion: "502"
    uid: 66bae973-2b04-4e20-bef4-533b401fcfa9
  spec:
    persistentVolumeClaimRetentionPolicy:
      whenDeleted: Retain
      whenScaled: Retain
    podManagementPolicy: OrderedReady
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: db
    serviceName: db
    template:
      metadata:
        labels:
          app: db
      spec:
        containers:
        - image: db:2
          imagePullPolicy: IfNotPresent
          name: db
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /data
            name: data
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    updateStrategy:
      rollingUpdate:
        partition: 0
      type: RollingUpdate
    volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: data
      spec:
        accessModes:
        - ReadWriteOnce
        resources:
          requests:
            storage: 1Gi
        volumeMode: Filesystem
      status:
        phase: Pending
  status:
    availableReplicas: 2
    collisionCount: 0
    currentReplicas: 2
    currentRevision: db-979d5945c
    observedGeneration: 2
    readyReplicas: 2
    replicas: 2
    updateRevision: db-979d5945c
    updatedReplicas: 2
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"autoscaling/v2","kind":"HorizontalPodAutoscaler","metadata":{"annotations":{},"name":"web","namespace":"shop"},"spec":{"maxReplicas":8,"metrics":[{"resource":{"name":"cpu","target":{"averageUtilization":50,"type":"Utilization"}},"type":"Resource"}],"minReplicas":1,"scaleTargetRef":{"apiVersion":"apps/v1","kind":"Deployment","name":"web"}}}
    creationTimestamp: "2027-01-02T11:05:13Z"
    name: web
    namespace: shop
    resourceVersion: "559"
    uid: d86dc96d-6ca5-45e2-afc6-9b0a084217ac
  spec:
    maxReplicas: 8
    metrics:
    - resource:
        name: cpu
        target:
          averageUtilization: 50
          type: Utilization
      type: Resource
    minReplicas: 1
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T11:05:28Z"
      message: recommended size matches current size
      reason: ReadyForNewScale
      status: "True"
      type: AbleToScale
    - lastTransitionTime: "2027-01-02T11:05:28Z"
      message: the HPA was able to successfully calculate a replica count from cpu
        resource utilization (percentage of request)
      reason: ValidMetricFound
      status: "True"
      type: ScalingActive
    - lastTransitionTime: "2027-01-02T11:05:28Z"
      message: the desired count is within the acceptable range
      reason: DesiredWithinRange
      status: "False"
      type: ScalingLimited
    currentMetrics:
    - resource:
        current:
          averageUtilization: 50
          averageValue: 50m
        name: cpu
      type: Resource
    currentReplicas: 3
    desiredReplicas: 3
- apiVersion: batch/v1
  kind: CronJob
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"batch/v1","kind":"CronJob","metadata":{"annotations":{},"name":"report","namespace":"shop"},"spec":{"jobTemplate":{"spec":{"template":{"spec":{"containers":[{"image":"report:1","name":"report"}],"restartPolicy":"Never"}}}},"schedule":"* * * * *"}}
    creationTimestamp: "2027-01-02T11:05:13Z"
    generation: 1
    name: report
    namespace: shop
    resourceVersion: "647"
    uid: 203dd9bc-6584-41a2-8b9c-34a1c5ea527e
  spec:
    concurrencyPolicy: Allow
    failedJobsHistoryLimit: 1
    jobTemplate:
      metadata: {}
      spec:
        template:
          metadata: {}
          spec:
            containers:
            - image: report:1
              imagePullPolicy: IfNotPresent
              name: report
              resources: {}
              terminationMessagePath: /dev/termination-log
              terminationMessagePolicy: File
            dnsPolicy: ClusterFirst
            restartPolicy: Never
            schedulerName: default-scheduler
            securityContext: {}
            terminationGracePeriodSeconds: 30
    schedule: '* * * * *'
    successfulJobsHistoryLimit: 3
    suspend: false
  status:
    lastScheduleTime: "2027-01-02T11:06:00Z"
    lastSuccessfulTime: "2027-01-02T11:06:02Z"
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"batch/v1","kind":"Job","metadata":{"annotations":{},"name":"migrate","namespace":"shop"},"spec":{"template":{"spec":{"containers":[{"image":"migrate:1","name":"migrate"}],"restartPolicy":"Never"}}}}
    creationTimestamp: "2027-01-02T11:05:13Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 4abf47a7-b610-4275-912b-00dffc1afa44
      batch.kubernetes.io/job-name: migrate
      controller-uid: 4abf47a7-b610-4275-912b-00dffc1afa44
      job-name: migrate
    name: migrate
    namespace: shop
    resourceVersion: "391"
    uid: 4abf47a7-b610-4275-912b-00dffc1afa44
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 4abf47a7-b610-4275-912b-00dffc1afa44
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 4abf47a7-b610-4275-912b-00dffc1afa44
          batch.kubernetes.io/job-name: migrate
          controller-uid: 4abf47a7-b610-4275-912b-00dffc1afa44
          job-name: migrate
      spec:
        containers:
        - image: migrate:1
          imagePullPolicy: IfNotPresent
          name: migrate
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    completionTime: "2027-01-02T11:05:16Z"
    conditions:
    - lastProbeTime: "2027-01-02T11:05:16Z"
      lastTransitionTime: "2027-01-02T11:05:16Z"
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: "True"
      type: SuccessCriteriaMet
    - lastProbeTime: "2027-01-02T11:05:16Z"
      lastTransitionTime: "2027-01-02T11:05:16Z"
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: "True"
      type: Complete
    ready: 0
    startTime: "2027-01-02T11:05:13Z"
    succeeded: 1
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batch.kubernetes.io/cronjob-scheduled-timestamp: "2027-01-02T11:06:00Z"
    creationTimestamp: "2027-01-02T11:06:00Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 94ed9779-0ec3-4df4-bce2-46cc58657e79
      batch.kubernetes.io/job-name: report-29981466
      controller-uid: 94ed9779-0ec3-4df4-bce2-46cc58657e79
      job-name: report-29981466
    name: report-29981466
    namespace: shop
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: CronJob
      name: report
      uid: 203dd9bc-6584-41a2-8b9c-34a1c5ea527e
    resourceVersion: "645"
    uid: 94ed9779-0ec3-4df4-bce2-46cc58657e79
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 94ed9779-0ec3-4df4-bce2-46cc58657e79
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 94ed9779-0ec3-4df4-bce2-46cc58657e79
          batch.kubernetes.io/job-name: report-29981466
          controller-uid: 94ed9779-0ec3-4df4-bce2-46cc58657e79
          job-name: report-29981466
      spec:
        containers:
        - image: report:1
          imagePullPolicy: IfNotPresent
          name: report
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    completionTime: "2027-01-02T11:06:02Z"
    conditions:
    - lastProbeTime: "2027-01-02T11:06:02Z"
      lastTransitionTime: "2027-01-02T11:06:02Z"
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: "True"
      type: SuccessCriteriaMet
    - lastProbeTime: "2027-01-02T11:06:02Z"
      lastTransitionTime: "2027-01-02T11:06:02Z"
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: "True"
      type: Complete
    ready: 0
    startTime: "2027-01-02T11:06:00Z"
    succeeded: 1
    terminating: 0
    uncountedTerminatedPods: {}
kind: List
metadata:
  resourceVersion: ""
