# The random pod of seed 19.
# for 46s
# at 12s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "15s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 3}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7}
    lifecycle: {preStop: {exec: {command: [sleep, "2"]}}}
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 24; exit 0"]
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 21; exit 0"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 2}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 8}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 3, periodSeconds: 10, timeoutSeconds: 2}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 20; exit 3"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 1, terminationGracePeriodSeconds: 9}
  - name: third
    image: "third:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 4, periodSeconds: 5, failureThreshold: 2, terminationGracePeriodSeconds: 1}
    lifecycle: {postStart: {sleep: {seconds: 3}}, preStop: {exec: {command: [sleep, "4"]}}}
