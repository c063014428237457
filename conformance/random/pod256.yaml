# The random pod of seed 256.
# for 55s
# at 23s: kubectl set image pod/p app=app:2
# at 38s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "2s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 10
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 1; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 3, timeoutSeconds: 7, terminationGracePeriodSeconds: 1}
    lifecycle: {preStop: {exec: {command: [sleep, "12"]}}}
