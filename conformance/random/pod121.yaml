# The random pod of seed 121.
# for 53s
# at 5s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 15
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 5; exit 0"]
  - name: init-2
    image: "init-2:1"
    command: [sh, -c, "sleep 6; exit 0"]
  - name: sidecar-3
    image: "sidecar-3:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 24; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 9, periodSeconds: 5, failureThreshold: 6, successThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
