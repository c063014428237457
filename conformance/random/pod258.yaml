# The random pod of seed 258.
# for 54s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/hang-after: "14s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: init-1
    image: "init-1:1"
  - name: init-2
    image: "init-2:1"
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 11, periodSeconds: 10}
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, timeoutSeconds: 4}
    lifecycle: {postStart: {sleep: {seconds: 6}}}
  - name: second
    image: "second:1"
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 14, periodSeconds: 3, timeoutSeconds: 2, failureThreshold: 2, terminationGracePeriodSeconds: 4}
  - name: third
    image: "third:1"
    lifecycle: {preStop: {exec: {command: [sleep, "8"]}}}
