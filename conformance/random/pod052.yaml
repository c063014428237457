# The random pod of seed 52.
# for 66s
# at 22s: kubectl delete pod p --wait=false --grace-period=2
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/pull: "fail", kubetick.io/answer-after: "14s", kubetick.io/stop-after: "4s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    imagePullPolicy: Always
    command: [sh, -c, "sleep 8; exit 3"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 1, periodSeconds: 5, timeoutSeconds: 8, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 14, periodSeconds: 10}
  - name: second
    image: "second:1"
    imagePullPolicy: Always
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, periodSeconds: 3, failureThreshold: 4}
  - name: third
    image: "third:1"
    imagePullPolicy: Always
    command: [sh, -c, "sleep 20; exit 1"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5, failureThreshold: 6}
