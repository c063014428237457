# The random pod of seed 140.
# for 65s
# at 38s: kubectl delete pod p --wait=false --grace-period=7
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "18s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  activeDeadlineSeconds: 29
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, timeoutSeconds: 3, failureThreshold: 2}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 6; exit 3"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7, failureThreshold: 6}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 3, periodSeconds: 10, timeoutSeconds: 6, failureThreshold: 2}
