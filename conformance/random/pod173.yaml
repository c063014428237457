# The random pod of seed 173.
# for 63s
# at 27s: kubectl delete pod p --wait=false --grace-period=6
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/start-after: "10s", kubetick.io/answer-after: "12s", kubetick.io/hang-after: "27s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    startupProbe: {exec: {command: [live]}, periodSeconds: 7, failureThreshold: 1, terminationGracePeriodSeconds: 9}
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 20; exit 3"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 4}
    lifecycle: {preStop: {exec: {command: [sleep, "9"]}}}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 3, failureThreshold: 4}
