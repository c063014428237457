# The random pod of seed 243.
# for 63s
# at 13s: kubectl set image pod/p app=app:2
# at 15s: kubectl delete pod p --wait=false --grace-period=3
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10}
    lifecycle: {preStop: {exec: {command: [sleep, "6"]}}}
  - name: init-2
    image: "init-2:1"
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 2; exit 0"]
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 14, periodSeconds: 1, failureThreshold: 4, successThreshold: 2}
