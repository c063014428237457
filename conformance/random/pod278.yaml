# The random pod of seed 278.
# for 50s
# at 13s: kubectl set image pod/p app=app:2
# at 35s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/stop-after: "8s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 4, terminationGracePeriodSeconds: 8}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, failureThreshold: 6}
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 2; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 5, periodSeconds: 10, timeoutSeconds: 7}
