# The random pod of seed 293.
# for 60s
# at 6s: kubectl set image pod/p app=app:2
# at 8s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: init-1
    image: "init-1:1"
    command: [sh, -c, "sleep 6; exit 0"]
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, failureThreshold: 1}
    lifecycle: {preStop: {exec: {command: [sleep, "11"]}}}
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 1; exit 0"]
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 16; exit 0"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 9, periodSeconds: 2}
    lifecycle: {postStart: {exec: {command: [sleep, "9"]}}, preStop: {exec: {command: [sleep, "7"]}}}
  - name: second
    image: "second:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 9, periodSeconds: 7, failureThreshold: 2}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 6, terminationGracePeriodSeconds: 9}
  - name: third
    image: "third:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 11, periodSeconds: 15, failureThreshold: 2}
