# Version 1 of the format, with every field but "saved", which v1-saved.yaml has.
# This file is frozen: it must mean the same to every later release.
apiVersion: kubetick.io/v1
kind: Scenario
metadata:
  name: everything
  labels: {team: shop}
  annotations: {note: frozen}
spec:
  parameters: {tag: "2", replicas: 6, force: true}
  seed: 7
  namespace: shop
  dump: [v1-dump.yaml]
  nodes:
  - {count: 2, zone: a}
  - count: 1
    zone: b
    cpu: 8
    memory: 32Gi
    pods: 50
    extended: {example.com/gpu: "2"}
    labels: {disk: ssd}
    taints: [{key: spot, value: "true", effect: PreferNoSchedule}]
  manifests:
  - web.yaml
  - apiVersion: batch/v1
    kind: CronJob
    metadata: {name: report}
    spec:
      schedule: 0 */6 * * *
      jobTemplate:
        spec:
          template:
            spec:
              restartPolicy: Never
              containers: [{name: job, image: "report:v1", args: [$$(HOME)]}]
  duration: 1d1h
  threshold: 80%
  actions:
  - behave:
      pods: {image: "report:*", container: job, namespace: shop, labels: "!app", indexes: [0], attempts: [1], chance: 0.5}
      startAfter: 2s
      readyAfter: 3s
      liveAfter: 4s
      hangAfter: never
      stopAfter: 5s
      runFor: 6s
      exitCode: 3
      pull: ok
  - load: {target: deployment/web, container: app, metric: cpu, ramp: true, period: 1d, points: [{after: 0, value: 1}, {after: 12h, value: 2500m}]}
  - objectMetric: {target: deployment/web, metric: hits, value: 10}
  - externalMetric: {metric: queue, labels: {name: mail}, value: 30}
  - {at: 1m, scale: {target: deployment/web, replicas: $(replicas)}}
  - {at: 2m, setImage: {target: deployment/web, images: {app: "web:v$(tag)"}}}
  - {at: 3m, undo: {target: deployment/web, toRevision: 1}}
  - {at: 4m, pause: {target: deployment/web}}
  - {at: 5m, resume: {target: deployment/web}}
  - {at: 6m, restart: {target: deployment/web}}
  - {at: 7m, patch: {target: deployment/web, type: json, patch: [{op: add, path: /spec/minReadySeconds, value: 1}]}}
  - {at: 7m, label: {target: deployment/web, labels: {version: $(tag)}, remove: [old]}}
  - {at: 7m, annotate: {target: deployment/web, annotations: {owner: shop}, remove: [old]}}
  - {at: 8m, namespace: other, apply: [{apiVersion: v1, kind: Namespace, metadata: {name: other}}, web.yaml]}
  - {at: 9m, namespace: other, evict: {target: app=web}}
  - {at: 10m, namespace: other, delete: {target: deployment/web, cascade: foreground, gracePeriodSeconds: 0}}
  - {at: 11m, createJob: {name: by-hand, from: cronjob/report}}
  - {at: 12m, cordon: {target: disk=ssd}}
  - {at: 13m, drain: {zone: b, force: $(force), deleteEmptyDirData: true, atOnce: 2}}
  - {at: 14m, uncordon: {zone: b}}
  - {at: 15m, taint: {zone: b, taints: ["gpu=yes:NoSchedule"], remove: [spot]}}
  - {at: 15m, labelNodes: {zone: b, labels: {tier: gold}, remove: [disk]}}
  - {at: 16m, addNodes: {count: 1, zone: c}}
  - {at: 17m, removeNodes: {zone: c}}
  - {at: 18m, setStrategy: {target: deployment/web, type: RollingUpdate, maxSurge: 1, maxUnavailable: 50%}}
  variants:
  - name: calm
  - name: outage
    actions:
    - {at: 1h, failNodes: {zone: a}}
    - {at: 1h30s, recoverNodes: {zone: a}}
    expect:
    - {target: deploy/web, measure: recoveryTime, atLeast: 30s, atMost: 30s}
  - name: larger
    parameters: {replicas: 7}
    actions:
    - apply: [{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: db}]}}}}]
    - setStrategy: {target: statefulset/db, partition: 1}
    expect:
    - {target: deployment/web, measure: peakPods, atLeast: $(replicas)}
  expect:
  - {target: cluster, measure: drainTime, atMost: 1m}
  - {target: deployment/web, measure: finalAvailability, atLeast: 100%}
  - {target: cronjob/report, measure: jobsSucceeded, atLeast: 5}
  - {target: deployment/web, namespace: other, measure: lowestAvailability, atMost: 0%}
