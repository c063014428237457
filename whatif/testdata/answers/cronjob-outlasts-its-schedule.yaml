# Runs of 12 minutes every 5 under Forbid start back to back, late, from minute 5.
# Four end by minute 59; under Replace none ever does.
apiVersion: kubetick.io/v1
kind: Scenario
metadata: {name: cronjob-outlasts-its-schedule}
spec:
  duration: 59m
  nodes: [{count: 3, cpu: 4, memory: 16Gi}]
  parameters: {policy: Forbid}
  manifests:
  - apiVersion: batch/v1
    kind: CronJob
    metadata: {name: report}
    spec:
      schedule: "*/5 * * * *"
      concurrencyPolicy: "$(policy)"
      jobTemplate:
        spec:
          template: {spec: {restartPolicy: Never, containers: [{name: app, image: "batch:v1", command: [sh, -c, "sleep 720"]}]}}
  variants:
  - name: forbid
    expect:
    - {target: cronjob/report, measure: jobsSucceeded, atLeast: 4, atMost: 4}
    - {target: cronjob/report, measure: runsSkipped, atLeast: 5, atMost: 7}
  - name: replace
    parameters: {policy: Replace}
    expect:
    - {target: cronjob/*, measure: jobsSucceeded, atMost: 0}
    - {target: cronjob/*, measure: runsReplaced, atLeast: 10, atMost: 11}
