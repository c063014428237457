# The random pod of seed 210.
# for 71s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 10
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 10, periodSeconds: 2, failureThreshold: 1, successThreshold: 3}
    lifecycle: {postStart: {sleep: {seconds: 5}}}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, terminationGracePeriodSeconds: 3}
  - name: third
    image: "third:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 3, failureThreshold: 4}
