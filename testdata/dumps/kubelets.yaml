# Written by hand, with the statuses that real kubelets and operators write. Its time is 2025-06-10T12:00:00Z.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Pod
  metadata:
    name: api-7c9d8f6b5-k2x4p
    namespace: prod
    uid: pod-api
    creationTimestamp: "2025-06-01T08:00:00Z"
    labels: {app: api, pod-template-hash: 7c9d8f6b5}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-7c9d8f6b5, uid: set-api, controller: true}]
  spec:
    nodeName: worker
    fieldOfTomorrow: true
    readinessGates: [{conditionType: example.com/registered}]
    initContainers:
    - {name: setup, image: "busybox:1.36"}
    - {name: proxy, image: "proxy:2", restartPolicy: Always}
    containers:
    - {name: api, image: "api:1", command: [sleep, "3600"], livenessProbe: {tcpSocket: {port: 80}}}
    ephemeralContainers: [{name: debugger, image: busybox}]
  status:
    phase: Running
    startTime: "2025-06-01T08:00:00Z"
    hostIP: 192.168.0.11
    podIP: 10.128.0.40
    conditions:
    - {type: example.com/registered, status: "True", lastTransitionTime: "2025-06-01T08:00:20Z"}
    - {type: Initialized, status: "True", lastProbeTime: null, lastTransitionTime: "2025-06-01T08:00:05Z"}
    - {type: Ready, status: "True", lastProbeTime: null, lastTransitionTime: "2025-06-03T09:00:10Z"}
    - {type: ContainersReady, status: "True", lastProbeTime: null, lastTransitionTime: "2025-06-03T09:00:10Z"}
    - {type: PodScheduled, status: "True", lastProbeTime: null, lastTransitionTime: "2025-06-01T08:00:00Z"}
    ephemeralContainerStatuses:
    - {name: debugger, image: busybox, ready: false, restartCount: 0, state: {running: {startedAt: "2025-06-03T10:00:00Z"}}}
    initContainerStatuses:
    - name: setup
      image: docker.io/library/busybox:1.36
      ready: true
      started: false
      state: {terminated: {exitCode: 0, reason: Completed, startedAt: "2025-06-01T08:00:02Z", finishedAt: "2025-06-01T08:00:04Z"}}
    - {name: proxy, image: "docker.io/library/proxy:2", ready: true, started: true, state: {running: {startedAt: "2025-06-01T08:00:05Z"}}}
    containerStatuses:
    - name: api
      image: sha256:4f1c9a
      imageID: docker.io/library/api@sha256:4f1c9a
      containerID: containerd://9be2
      ready: true
      started: true
      restartCount: 3
      state: {running: {startedAt: "2025-06-03T09:00:00Z"}}
      lastState: {terminated: {exitCode: 137, reason: OOMKilled, startedAt: "2025-06-02T09:00:00Z", finishedAt: "2025-06-03T08:59:58Z"}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: prod, uid: deployment-api, generation: 7, creationTimestamp: "2025-05-01T08:00:00Z", annotations: {deployment.kubernetes.io/revision: "4"}}
  spec:
    selector: {matchLabels: {app: api}}
    template:
      metadata: {creationTimestamp: null, labels: {app: api}}
      spec: {containers: [{name: api, image: "api:1", command: [sleep, "3600"]}]}
  status: {observedGeneration: 7, replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}
- apiVersion: autoscaling/v2beta2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: prod, uid: autoscaler-api}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
    maxReplicas: 6
    metrics: [{type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 100m}}}]
- apiVersion: v1
  kind: Service
  metadata: {name: api, namespace: prod, uid: service-api}
  spec:
    type: NodePort
    selector: {app: api}
    ports: [{port: 80, nodePort: 8080}]
    clusterIP: 172.20.4.9
    clusterIPs: [172.20.4.9, "fd00::9"]
    ipFamilies: [IPv4, IPv6]
    ipFamilyPolicy: PreferDualStack
- apiVersion: v1
  kind: Pod
  metadata:
    name: orders-1
    namespace: prod
    uid: pod-orders
    creationTimestamp: "2025-06-10T11:59:50Z"
    ownerReferences: [{apiVersion: db.example.com/v1, kind: Database, name: orders, uid: database-orders, controller: true}]
  spec:
    nodeName: worker
    containers:
    - {name: db, image: "db:9", readinessProbe: {tcpSocket: {port: 5432}, successThreshold: 3}}
  status:
    phase: Running
    startTime: "2025-06-10T11:59:50Z"
    podIP: 10.128.0.41
    conditions: [{type: Ready, status: "True", lastTransitionTime: "2025-06-10T11:59:58Z"}]
    containerStatuses: [{name: db, image: "docker.io/library/db:9", ready: true, started: true, state: {running: {startedAt: "2025-06-10T11:59:55Z"}}}]
- apiVersion: db.example.com/v1
  kind: Database
  metadata: {name: users, namespace: prod, uid: database-users, creationTimestamp: "2025-05-01T08:00:00Z"}
  spec: {replicas: 1, startTime: "2031-01-01T00:00:00Z"}
  status: {certificateExpires: "2030-01-01T00:00:00Z"}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: users
    namespace: prod
    ownerReferences: [{apiVersion: db.example.com/v1, kind: Database, name: users, uid: database-users}]
- apiVersion: v1
  kind: Pod
  metadata:
    name: etcd-control
    namespace: kube-system
    uid: pod-etcd
    creationTimestamp: "2025-05-01T08:00:00Z"
    annotations: {kubernetes.io/config.mirror: 5d41402a}
    ownerReferences: [{apiVersion: v1, kind: Node, name: control, uid: node-control, controller: true}]
  spec:
    nodeName: control
    hostNetwork: true
    priority: 2000001000
    priorityClassName: system-node-critical
    containers: [{name: etcd, image: "etcd:3"}]
  status:
    phase: Running
    startTime: "2025-05-01T08:00:00Z"
    hostIP: 192.168.0.10
    podIP: 192.168.0.10
    conditions: [{type: Ready, status: "True", lastTransitionTime: "2025-05-01T08:00:10Z"}]
    containerStatuses: [{name: etcd, image: "docker.io/library/etcd:3", ready: true, started: true, state: {running: {startedAt: "2025-05-01T08:00:01Z"}}}]
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: logs, namespace: prod, uid: daemons-logs, generation: 2, annotations: {deprecated.daemonset.template.generation: "2"}}
  spec:
    selector: {matchLabels: {app: logs}}
    template:
      metadata: {labels: {app: logs}}
      spec: {containers: [{name: logs, image: "logs:1"}]}
  status: {observedGeneration: 2, currentNumberScheduled: 1, desiredNumberScheduled: 1, updatedNumberScheduled: 1, numberReady: 1, numberMisscheduled: 0}
- apiVersion: apps/v1
  kind: ControllerRevision
  metadata:
    name: logs-66b
    namespace: prod
    labels: {app: logs, controller-revision-hash: 66b}
    ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: logs, uid: daemons-logs, controller: true}]
  revision: 2
  data:
    spec:
      template:
        $patch: replace
        metadata: {creationTimestamp: null, labels: {app: logs}}
        spec: {containers: [{name: logs, image: "logs:1"}]}
- apiVersion: v1
  kind: Pod
  metadata:
    name: logs-b7q2w
    namespace: prod
    uid: pod-logs
    creationTimestamp: "2025-05-01T08:00:00Z"
    labels: {app: logs, controller-revision-hash: 66b, pod-template-generation: "2"}
    ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: logs, uid: daemons-logs, controller: true}]
  spec: {nodeName: worker, containers: [{name: logs, image: "logs:1"}]}
  status:
    phase: Running
    startTime: "2025-05-01T08:00:00Z"
    podIP: 10.128.0.42
    conditions: [{type: Ready, status: "True", lastTransitionTime: "2025-05-01T08:00:10Z"}]
    containerStatuses: [{name: logs, image: "docker.io/library/logs:1", ready: true, started: true, state: {running: {startedAt: "2025-05-01T08:00:01Z"}}}]
- apiVersion: v1
  kind: Node
  metadata: {name: worker, uid: node-worker, creationTimestamp: "2025-05-01T08:00:00Z", labels: {kubernetes.io/hostname: worker}}
  status:
    allocatable: {cpu: 3920m, memory: 15Gi, pods: "110"}
    addresses: [{type: InternalIP, address: 192.168.0.11}]
    conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2025-06-10T11:57:00Z", lastTransitionTime: "2025-05-01T08:00:00Z"}]
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: worker, namespace: kube-node-lease}
  spec: {holderIdentity: worker, renewTime: "2025-06-10T12:00:00.250000Z"}
- apiVersion: v1
  kind: ComponentStatus
  metadata: {name: scheduler, creationTimestamp: null}
- apiVersion: metrics.k8s.io/v1beta1
  kind: NodeMetrics
  metadata: {name: worker}
  usage: {cpu: 212m}
- apiVersion: policy/v1beta1
  kind: PodSecurityPolicy
  metadata: {name: restricted}
