apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubetick.io/ready-after: 4s
    creationTimestamp: "2027-01-02T11:19:12Z"
    generateName: agent-
    generation: 1
    labels:
      app: agent
      controller-revision-hash: 5698584b89
      pod-template-generation: "3"
    name: agent-dwwnz
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: agent
      uid: 7b178f41-c884-41c9-94e2-af9ac754c450
    resourceVersion: "711"
    uid: 673f8360-9452-4bf2-9405-84eafc4548a1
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
    - image: agent:3
      imagePullPolicy: IfNotPresent
      name: agent
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-75gtc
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
    - name: kube-api-access-75gtc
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
      lastTransitionTime: "2027-01-02T11:19:12Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:19:12Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:19:12Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: agent:3
      imageID: ""
      lastState: {}
      name: agent
      ready: false
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T11:19:13Z"
    phase: Running
    podIP: 192.0.2.21
    podIPs:
    - ip: 192.0.2.21
    qosClass: BestEffort
    startTime: "2027-01-02T11:19:12Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubetick.io/ready-after: 4s
    creationTimestamp: "2027-01-02T11:18:32Z"
    generateName: agent-
    generation: 1
    labels:
      app: agent
      controller-revision-hash: 6b9dcfc6d8
      pod-template-generation: "2"
    name: agent-hg5pf
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: agent
      uid: 7b178f41-c884-41c9-94e2-af9ac754c450
    resourceVersion: "495"
    uid: 4cd90ed3-cfc0-4594-bb47-f53053cc7808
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
        name: kube-api-access-658qx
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
    - name: kube-api-access-658qx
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
      lastTransitionTime: "2027-01-02T11:18:37Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:18:37Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:18:32Z"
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
          startedAt: "2027-01-02T11:18:33Z"
    phase: Running
    podIP: 192.0.2.12
    podIPs:
    - ip: 192.0.2.12
    qosClass: BestEffort
    startTime: "2027-01-02T11:18:32Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubetick.io/ready-after: 4s
    creationTimestamp: "2027-01-02T11:18:38Z"
    generateName: agent-
    generation: 1
    labels:
      app: agent
      controller-revision-hash: 6b9dcfc6d8
      pod-template-generation: "2"
    name: agent-tlqv6
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: agent
      uid: 7b178f41-c884-41c9-94e2-af9ac754c450
    resourceVersion: "552"
    uid: 209b855a-ede2-4afd-9b76-df637ad1d907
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
        name: kube-api-access-zrkbc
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
    - name: kube-api-access-zrkbc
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
      lastTransitionTime: "2027-01-02T11:18:43Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:18:43Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:18:38Z"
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
          startedAt: "2027-01-02T11:18:39Z"
    phase: Running
    podIP: 192.0.2.15
    podIPs:
    - ip: 192.0.2.15
    qosClass: BestEffort
    startTime: "2027-01-02T11:18:38Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubetick.io/ready-after: 4s
    creationTimestamp: "2027-01-02T11:18:37Z"
    generateName: db-
    generation: 1
    labels:
      app: db
      apps.kubernetes.io/pod-index: "0"
      controller-revision-hash: db-7bd59fccf9
      statefulset.kubernetes.io/pod-name: db-0
    name: db-0
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: db
      uid: 83ff53d2-3458-4f67-b474-4ae17ae187f3
    resourceVersion: "550"
    uid: ca5d0857-99ee-4259-a184-bbcaa9d24c8a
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
        name: kube-api-access-kts9w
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
    - name: kube-api-access-kts9w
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
      lastTransitionTime: "2027-01-02T11:18:42Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:18:42Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:18:37Z"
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
          startedAt: "2027-01-02T11:18:38Z"
    phase: Running
    podIP: 192.0.2.14
    podIPs:
    - ip: 192.0.2.14
    qosClass: BestEffort
    startTime: "2027-01-02T11:18:37Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubetick.io/ready-after: 4s
    creationTimestamp: "2027-01-02T11:19:11Z"
    generateName: db-
    generation: 1
    labels:
      app: db
      apps.kubernetes.io/pod-index: "1"
      controller-revision-hash: db-758685b8fb
      statefulset.kubernetes.io/pod-name: db-1
    name: db-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: db
      uid: 83ff53d2-3458-4f67-b474-4ae17ae187f3
    resourceVersion: "696"
    uid: ea9067db-25a3-4b69-af26-4ea561424b34
  spec:
    containers:
    - image: db:3
      imagePullPolicy: IfNotPresent
      name: db
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /data
        name: data
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-5ms4q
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
    - name: kube-api-access-5ms4q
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
      lastTransitionTime: "2027-01-02T11:19:11Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:19:11Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:19:11Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: db:3
      imageID: ""
      lastState: {}
      name: db
      ready: false
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T11:19:12Z"
    phase: Running
    podIP: 192.0.2.20
    podIPs:
    - ip: 192.0.2.20
    qosClass: BestEffort
    startTime: "2027-01-02T11:19:11Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T11:18:19Z"
    generateName: legacy-
    generation: 1
    labels:
      app: legacy
    name: legacy-sjrxb
    namespace: shop
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicationController
      name: legacy
      uid: e27ab82b-7539-4483-a999-d724e6d5ba9e
    resourceVersion: "357"
    uid: 0412a3f8-d88d-42e7-829e-f5ff4cbd2824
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
        name: kube-api-access-d2rq5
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
    - name: kube-api-access-d2rq5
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
      lastTransitionTime: "2027-01-02T11:18:21Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:18:21Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:18:20Z"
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
          startedAt: "2027-01-02T11:18:21Z"
    phase: Running
    podIP: 192.0.2.7
    podIPs:
    - ip: 192.0.2.7
    qosClass: BestEffort
    startTime: "2027-01-02T11:18:20Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T11:18:20Z"
    generateName: migrate-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: ece437a1-d837-46cc-8f07-9f940f910f17
      batch.kubernetes.io/job-name: migrate
      controller-uid: ece437a1-d837-46cc-8f07-9f940f910f17
      job-name: migrate
    name: migrate-kqgc7
    namespace: shop
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: migrate
      uid: ece437a1-d837-46cc-8f07-9f940f910f17
    resourceVersion: "366"
    uid: ae529053-0f69-4bb6-a883-b004fcf5883b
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
        name: kube-api-access-qwn8h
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
    - name: kube-api-access-qwn8h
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
      lastTransitionTime: "2027-01-02T11:18:22Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:18:22Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:18:20Z"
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
          finishedAt: "2027-01-02T11:18:22Z"
          reason: Completed
          startedAt: "2027-01-02T11:18:21Z"
    phase: Succeeded
    podIP: 192.0.2.9
    podIPs:
    - ip: 192.0.2.9
    qosClass: BestEffort
    startTime: "2027-01-02T11:18:20Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T11:19:00Z"
    generateName: report-29981479-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 228012eb-c4c9-4407-b097-9a26aa67e211
      batch.kubernetes.io/job-name: report-29981479
      controller-uid: 228012eb-c4c9-4407-b097-9a26aa67e211
      job-name: report-29981479
    name: report-29981479-fknz7
    namespace: shop
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: report-29981479
      uid: 228012eb-c4c9-4407-b097-9a26aa67e211
    resourceVersion: "652"
    uid: 107b9c17-2eae-4d72-bd1f-d6784ca23b0e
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
        name: kube-api-access-zlq2t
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
    - name: kube-api-access-zlq2t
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
      lastTransitionTime: "2027-01-02T11:19:02Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:19:02Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:19:00Z"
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
          finishedAt: "2027-01-02T11:19:02Z"
          reason: Completed
          startedAt: "2027-01-02T11:19:01Z"
    phase: Succeeded
    podIP: 192.0.2.19
    podIPs:
    - ip: 192.0.2.19
    qosClass: BestEffort
    startTime: "2027-01-02T11:19:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubetick.io/ready-after: 4s
    creationTimestamp: "2027-01-02T11:18:33Z"
    generateName: web-6569d85bb9-
    generation: 1
    labels:
      app: web
      pod-template-hash: 6569d85bb9
    name: web-6569d85bb9-7brbb
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-6569d85bb9
      uid: af53bd96-d6e7-417f-8718-214f3f009ae1
    resourceVersion: "510"
    uid: b62d0365-ad16-483d-a4ea-9390d9a5b0c3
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
        name: kube-api-access-jdctr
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
    - name: kube-api-access-jdctr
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
      lastTransitionTime: "2027-01-02T11:18:38Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:18:38Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:18:33Z"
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
          startedAt: "2027-01-02T11:18:34Z"
    phase: Running
    podIP: 192.0.2.13
    podIPs:
    - ip: 192.0.2.13
    qosClass: Burstable
    startTime: "2027-01-02T11:18:33Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubetick.io/ready-after: 4s
    creationTimestamp: "2027-01-02T11:18:44Z"
    generateName: web-6569d85bb9-
    generation: 1
    labels:
      app: web
      pod-template-hash: 6569d85bb9
    name: web-6569d85bb9-cmqpg
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-6569d85bb9
      uid: af53bd96-d6e7-417f-8718-214f3f009ae1
    resourceVersion: "609"
    uid: 197f7c8e-e80b-483d-b37e-5184de1692ee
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
        name: kube-api-access-x4fcb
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
    - name: kube-api-access-x4fcb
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
      lastTransitionTime: "2027-01-02T11:18:49Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:18:49Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:18:44Z"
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
          startedAt: "2027-01-02T11:18:45Z"
    phase: Running
    podIP: 192.0.2.18
    podIPs:
    - ip: 192.0.2.18
    qosClass: Burstable
    startTime: "2027-01-02T11:18:44Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubetick.io/ready-after: 4s
    creationTimestamp: "2027-01-02T11:18:38Z"
    generateName: web-6569d85bb9-
    generation: 1
    labels:
      app: web
      pod-template-hash: 6569d85bb9
    name: web-6569d85bb9-xxc7w
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-6569d85bb9
      uid: af53bd96-d6e7-417f-8718-214f3f009ae1
    resourceVersion: "565"
    uid: df0c46c2-ccbf-4625-933d-52642adb4a74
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
        name: kube-api-access-vq5ch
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
    - name: kube-api-access-vq5ch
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
      lastTransitionTime: "2027-01-02T11:18:43Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:18:43Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:18:38Z"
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
          startedAt: "2027-01-02T11:18:39Z"
    phase: Running
    podIP: 192.0.2.16
    podIPs:
    - ip: 192.0.2.16
    qosClass: Burstable
    startTime: "2027-01-02T11:18:38Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubetick.io/ready-after: 4s
    creationTimestamp: "2027-01-02T11:19:12Z"
    generateName: web-974c66f4b-
    generation: 1
    labels:
      app: web
      pod-template-hash: 974c66f4b
    name: web-974c66f4b-g9fmz
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-974c66f4b
      uid: 11f867bd-12d1-4bfd-ad32-2317705844bb
    resourceVersion: "712"
    uid: 077d119c-3a27-4e90-9815-f1c59fff2bdc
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
      image: web:3
      imagePullPolicy: IfNotPresent
      name: web
      resources:
        requests:
          cpu: 100m
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-tttdz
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
    - name: kube-api-access-tttdz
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
      lastTransitionTime: "2027-01-02T11:19:13Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:19:13Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: null
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T11:19:12Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: web:3
      imageID: ""
      lastState: {}
      name: web
      ready: false
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-02T11:19:14Z"
    phase: Running
    podIP: 192.0.2.22
    podIPs:
    - ip: 192.0.2.22
    qosClass: Burstable
    startTime: "2027-01-02T11:19:13Z"
- apiVersion: v1
  kind: ReplicationController
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"ReplicationController","metadata":{"annotations":{},"name":"legacy","namespace":"shop"},"spec":{"replicas":1,"template":{"metadata":{"labels":{"app":"legacy"}},"spec":{"containers":[{"image":"legacy:1","name":"legacy"}]}}}}
    creationTimestamp: "2027-01-02T11:18:19Z"
    generation: 1
    labels:
      app: legacy
    name: legacy
    namespace: shop
    resourceVersion: "358"
    uid: e27ab82b-7539-4483-a999-d724e6d5ba9e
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
    creationTimestamp: "2027-01-02T11:17:57Z"
    labels:
      component: apiserver
      provider: kubernetes
    name: kubernetes
    namespace: default
    resourceVersion: "197"
    uid: c094fbfd-d184-42da-b9cb-fa047a4f82ba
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
      targetPort: 20957
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2027-01-02T11:17:59Z"
    name: metrics
    namespace: kube-system
    resourceVersion: "215"
    uid: 55cb38a8-c66c-43c9-980a-8585d6944869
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
    creationTimestamp: "2027-01-02T11:18:19Z"
    name: web
    namespace: shop
    resourceVersion: "264"
    uid: 2a3d9e76-6955-47f8-b421-55cb30e066a9
  spec:
    clusterIP: 127.96.33.253
    clusterIPs:
    - 127.96.33.253
    externalTrafficPolicy: Cluster
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - nodePort: 32561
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
      deprecated.daemonset.template.generation: "3"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"DaemonSet","metadata":{"annotations":{},"name":"agent","namespace":"shop"},"spec":{"selector":{"matchLabels":{"app":"agent"}},"template":{"metadata":{"annotations":{"kubetick.io/ready-after":"4s"},"labels":{"app":"agent"}},"spec":{"containers":[{"image":"agent:1","name":"agent"}]}}}}
    creationTimestamp: "2027-01-02T11:18:19Z"
    generation: 3
    name: agent
    namespace: shop
    resourceVersion: "690"
    uid: 7b178f41-c884-41c9-94e2-af9ac754c450
  spec:
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: agent
    template:
      metadata:
        annotations:
          kubetick.io/ready-after: 4s
        labels:
          app: agent
      spec:
        containers:
        - image: agent:3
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
    numberAvailable: 2
    numberMisscheduled: 0
    numberReady: 2
    numberUnavailable: 1
    observedGeneration: 3
    updatedNumberScheduled: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "3"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{"kubetick.io/cpu":"150m"},"name":"web","namespace":"shop"},"spec":{"replicas":3,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"annotations":{"kubetick.io/ready-after":"4s"},"labels":{"app":"web"}},"spec":{"containers":[{"env":[{"name":"MODE","valueFrom":{"configMapKeyRef":{"key":"mode","name":"settings"}}},{"name":"PASSWORD","valueFrom":{"secretKeyRef":{"key":"password","name":"login"}}}],"image":"web:1","name":"web","resources":{"requests":{"cpu":"100m"}}}],"priorityClassName":"important","serviceAccountName":"web"}}}}
      kubetick.io/cpu: 150m
    creationTimestamp: "2027-01-02T11:18:19Z"
    generation: 3
    name: web
    namespace: shop
    resourceVersion: "709"
    uid: 6cefd5cb-e04b-4af4-9d76-4486c3410d85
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
          image: web:3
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
    - lastTransitionTime: "2027-01-02T11:18:24Z"
      lastUpdateTime: "2027-01-02T11:18:24Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-02T11:18:19Z"
      lastUpdateTime: "2027-01-02T11:19:12Z"
      message: ReplicaSet "web-974c66f4b" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 3
    readyReplicas: 3
    replicas: 4
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "3"
      deployment.kubernetes.io/max-replicas: "4"
      deployment.kubernetes.io/revision: "2"
      kubetick.io/cpu: 150m
    creationTimestamp: "2027-01-02T11:18:33Z"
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
      uid: 6cefd5cb-e04b-4af4-9d76-4486c3410d85
    resourceVersion: "610"
    uid: af53bd96-d6e7-417f-8718-214f3f009ae1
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
      deployment.kubernetes.io/revision: "3"
      kubetick.io/cpu: 150m
    creationTimestamp: "2027-01-02T11:19:12Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 974c66f4b
    name: web-974c66f4b
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: web
      uid: 6cefd5cb-e04b-4af4-9d76-4486c3410d85
    resourceVersion: "707"
    uid: 11f867bd-12d1-4bfd-ad32-2317705844bb
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: 974c66f4b
    template:
      metadata:
        annotations:
          kubetick.io/ready-after: 4s
        labels:
          app: web
          pod-template-hash: 974c66f4b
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
          image: web:3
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
    fullyLabeledReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "3"
      deployment.kubernetes.io/max-replicas: "4"
      deployment.kubernetes.io/revision: "1"
      kubetick.io/cpu: 150m
    creationTimestamp: "2027-01-02T11:18:19Z"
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
      uid: 6cefd5cb-e04b-4af4-9d76-4486c3410d85
    resourceVersion: "624"
    uid: f5db9138-d658-4bdf-b7d5-a5879e2afe12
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
        {"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{},"name":"db","namespace":"shop"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"db"}},"serviceName":"db","template":{"metadata":{"annotations":{"kubetick.io/ready-after":"4s"},"labels":{"app":"db"}},"spec":{"containers":[{"image":"db:1","name":"db","volumeMounts":[{"mountPath":"/data","name":"data"}]}]}},"volumeClaimTemplates":[{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]}}
    creationTimestamp: "2027-01-02T11:18:19Z"
    generation: 3
    name: db
    namespace: shop
    resourceVersion: "677"
    uid: 83ff53d2-3458-4f67-b474-4ae17ae187f3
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
        annotations:
          kubetick.io/ready-after: 4s
        labels:
          app: db
      spec:
        containers:
        - image: db:3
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
    availableReplicas: 1
    collisionCount: 0
    currentReplicas: 1
    currentRevision: db-7bd59fccf9
    observedGeneration: 3
    readyReplicas: 1
    replicas: 2
    updateRevision: db-758685b8fb
    updatedReplicas: 1
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"autoscaling/v2","kind":"HorizontalPodAutoscaler","metadata":{"annotations":{},"name":"web","namespace":"shop"},"spec":{"maxReplicas":8,"metrics":[{"resource":{"name":"cpu","target":{"averageUtilization":50,"type":"Utilization"}},"type":"Resource"}],"minReplicas":1,"scaleTargetRef":{"apiVersion":"apps/v1","kind":"Deployment","name":"web"}}}
    creationTimestamp: "2027-01-02T11:18:19Z"
    name: web
    namespace: shop
    resourceVersion: "657"
    uid: c41f144f-8d19-4f26-8cdd-c27b0246fcda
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
    - lastTransitionTime: "2027-01-02T11:18:34Z"
      message: recommended size matches current size
      reason: ReadyForNewScale
      status: "True"
      type: AbleToScale
    - lastTransitionTime: "2027-01-02T11:18:34Z"
      message: the HPA was able to successfully calculate a replica count from cpu
        resource utilization (percentage of request)
      reason: ValidMetricFound
      status: "True"
      type: ScalingActive
    - lastTransitionTime: "2027-01-02T11:18:34Z"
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
    creationTimestamp: "2027-01-02T11:18:20Z"
    generation: 1
    name: report
    namespace: shop
    resourceVersion: "656"
    uid: 60405490-2b54-4241-9541-f46ade4b08d0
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
    lastScheduleTime: "2027-01-02T11:19:00Z"
    lastSuccessfulTime: "2027-01-02T11:19:03Z"
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"batch/v1","kind":"Job","metadata":{"annotations":{},"name":"migrate","namespace":"shop"},"spec":{"template":{"spec":{"containers":[{"image":"migrate:1","name":"migrate"}],"restartPolicy":"Never"}}}}
    creationTimestamp: "2027-01-02T11:18:19Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: ece437a1-d837-46cc-8f07-9f940f910f17
      batch.kubernetes.io/job-name: migrate
      controller-uid: ece437a1-d837-46cc-8f07-9f940f910f17
      job-name: migrate
    name: migrate
    namespace: shop
    resourceVersion: "367"
    uid: ece437a1-d837-46cc-8f07-9f940f910f17
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: ece437a1-d837-46cc-8f07-9f940f910f17
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: ece437a1-d837-46cc-8f07-9f940f910f17
          batch.kubernetes.io/job-name: migrate
          controller-uid: ece437a1-d837-46cc-8f07-9f940f910f17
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
    completionTime: "2027-01-02T11:18:22Z"
    conditions:
    - lastProbeTime: "2027-01-02T11:18:22Z"
      lastTransitionTime: "2027-01-02T11:18:22Z"
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: "True"
      type: SuccessCriteriaMet
    - lastProbeTime: "2027-01-02T11:18:22Z"
      lastTransitionTime: "2027-01-02T11:18:22Z"
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: "True"
      type: Complete
    ready: 0
    startTime: "2027-01-02T11:18:20Z"
    succeeded: 1
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batch.kubernetes.io/cronjob-scheduled-timestamp: "2027-01-02T11:19:00Z"
    creationTimestamp: "2027-01-02T11:19:00Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 228012eb-c4c9-4407-b097-9a26aa67e211
      batch.kubernetes.io/job-name: report-29981479
      controller-uid: 228012eb-c4c9-4407-b097-9a26aa67e211
      job-name: report-29981479
    name: report-29981479
    namespace: shop
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: CronJob
      name: report
      uid: 60405490-2b54-4241-9541-f46ade4b08d0
    resourceVersion: "653"
    uid: 228012eb-c4c9-4407-b097-9a26aa67e211
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 228012eb-c4c9-4407-b097-9a26aa67e211
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 228012eb-c4c9-4407-b097-9a26aa67e211
          batch.kubernetes.io/job-name: report-29981479
          controller-uid: 228012eb-c4c9-4407-b097-9a26aa67e211
          job-name: report-29981479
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
    completionTime: "2027-01-02T11:19:03Z"
    conditions:
    - lastProbeTime: "2027-01-02T11:19:03Z"
      lastTransitionTime: "2027-01-02T11:19:03Z"
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: "True"
      type: SuccessCriteriaMet
    - lastProbeTime: "2027-01-02T11:19:03Z"
      lastTransitionTime: "2027-01-02T11:19:03Z"
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: "True"
      type: Complete
    ready: 0
    startTime: "2027-01-02T11:19:00Z"
    succeeded: 1
    terminating: 0
    uncountedTerminatedPods: {}
kind: List
metadata:
  resourceVersion: ""
