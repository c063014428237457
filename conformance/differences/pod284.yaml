# The random pod of seed 284.
# for 47s
# at 21s: kubectl set image pod/p app=app:2
# at 37s: kubectl delete pod p --wait=false --grace-period=19
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "20s", kubetick.io/hang-after: "24s", kubetick.io/stop-after: "10s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  activeDeadlineSeconds: 23
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 12; exit 1"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 4}
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 6, periodSeconds: 5, timeoutSeconds: 6}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 17; exit 3"]
    startupProbe: {exec: {command: [live]}, initialDelaySeconds: 2, periodSeconds: 5, failureThreshold: 6}
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, timeoutSeconds: 3}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 3, timeoutSeconds: 5}
  - name: third
    image: "third:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, failureThreshold: 6, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 2}
