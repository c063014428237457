# The random pod of seed 295.
# for 68s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/start-after: "5s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 6
  initContainers:
  - name: init-1
    image: "init-1:1"
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 10, periodSeconds: 15, failureThreshold: 2}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "12"]}}}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 24; exit 1"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, failureThreshold: 6, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 7, periodSeconds: 7}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 1, periodSeconds: 5, timeoutSeconds: 8, terminationGracePeriodSeconds: 3}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 5, failureThreshold: 6}
