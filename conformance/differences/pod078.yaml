# The random pod of seed 78.
# for 48s
# at 16s: kubectl set image pod/p app=app:2
# at 27s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/stop-after: "8s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
  - name: init-2
    image: "init-2:1"
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 8}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2, failureThreshold: 6}
