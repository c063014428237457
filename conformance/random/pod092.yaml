# The random pod of seed 92.
# for 49s
# at 2s: kubectl set image pod/p app=app:2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/ready-after: "5s", kubetick.io/answer-after: "17s", kubetick.io/stop-after: "7s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 12, periodSeconds: 3}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2, timeoutSeconds: 4, failureThreshold: 4}
