# Seven tries of 5 s, with back-offs of 10, 20, 40, 80, 160 and 320 s between them.
# The Job fails after about 11 minutes.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: how-long-until-a-failing-job-gives-up}
spec:
  duration: 20m
  nodes: [{count: 3, cpu: 4, memory: 16Gi}]
  manifests:
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate}
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: "batch:v1", command: [sh, -c, "sleep 5; exit 1"]}]}}
  expect:
  - {target: job/migrate, measure: jobsFailed, atLeast: 1, atMost: 1}
  - {target: job/migrate, measure: jobDuration, atLeast: 10m30s, atMost: 12m}
