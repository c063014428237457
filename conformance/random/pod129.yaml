# The random pod of seed 129.
# for 70s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/start-after: "4s", kubetick.io/answer-after: "7s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 15
  activeDeadlineSeconds: 32
  initContainers:
  - name: init-1
    image: "init-1:1"
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 15}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 1, periodSeconds: 1, successThreshold: 3}
    lifecycle: {preStop: {sleep: {seconds: 9}}}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
