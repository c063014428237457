# The work ends in 30 s, but the database proxy is a plain container and runs for ever.
# The Job never completes, and fails at its deadline of 10 minutes.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: job-with-a-proxy-that-never-exits}
spec:
  duration: 15m
  nodes: [{count: 3, cpu: 4, memory: 16Gi}]
  manifests:
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: export}
    spec:
      activeDeadlineSeconds: 600
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: "batch:v1", command: [sh, -c, "sleep 30"]}, {name: proxy, image: "cloud-sql-proxy:2.14.0", args: ["--port=5432", "shop:europe-west1:db"], ports: [{containerPort: 5432}], livenessProbe: {tcpSocket: {port: 5432}}}]}}
  expect:
  - {target: job/export, measure: jobsFailed, atLeast: 1, atMost: 1}
  - {target: job/export, measure: jobDuration, atLeast: 10m, atMost: 10m40s}
