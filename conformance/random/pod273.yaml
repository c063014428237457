# The random pod of seed 273.
# for 52s
# at 30s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "17s", kubetick.io/hang-after: "10s", kubetick.io/stop-after: "9s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  containers:
  - name: app
    image: "app:1"
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 4, periodSeconds: 15}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7, timeoutSeconds: 3, failureThreshold: 4}
    lifecycle: {preStop: {exec: {command: [sleep, "4"]}}}
