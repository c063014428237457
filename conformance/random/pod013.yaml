# The random pod of seed 13.
# for 57s
# at 27s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 15, failureThreshold: 4}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, timeoutSeconds: 6, terminationGracePeriodSeconds: 1}
    lifecycle: {preStop: {sleep: {seconds: 9}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 4, terminationGracePeriodSeconds: 9}
  - name: third
    image: "third:1"
    command: [sleep, "3600"]
    lifecycle: {preStop: {sleep: {seconds: 10}}}
