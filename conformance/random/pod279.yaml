# The random pod of seed 279.
# for 61s
# at 6s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "5s", kubetick.io/stop-after: "12s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 3}
    lifecycle: {preStop: {sleep: {seconds: 1}}}
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 5; exit 0"]
  - name: init-3
    image: "init-3:1"
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 24; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7}
    lifecycle: {preStop: {exec: {command: [sleep, "13"]}}}
