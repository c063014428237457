# The random pod of seed 36.
# for 73s
# at 17s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "21s", kubetick.io/exit-code: "2"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 2, failureThreshold: 4}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "9"]}}}
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 6; exit 0"]
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 2, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 2, timeoutSeconds: 7, failureThreshold: 1}
    lifecycle: {postStart: {sleep: {seconds: 1}}}
  - name: second
    image: "second:1"
    lifecycle: {postStart: {exec: {command: [sleep, "6"]}}}
  - name: third
    image: "third:1"
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 15, periodSeconds: 10}
