# The random pod of seed 299.
# for 48s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "14s", kubetick.io/hang-after: "8s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  activeDeadlineSeconds: 17
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, failureThreshold: 2}
    lifecycle: {preStop: {sleep: {seconds: 13}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 4, periodSeconds: 7, timeoutSeconds: 7, failureThreshold: 4}
    lifecycle: {preStop: {sleep: {seconds: 5}}}
  - name: third
    image: "third:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 10, periodSeconds: 7, timeoutSeconds: 4}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7}
    lifecycle: {preStop: {sleep: {seconds: 2}}}
