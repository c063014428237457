# The random pod of seed 49.
# for 48s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/answer-after: "10s", kubetick.io/live-after: "never", kubetick.io/hang-after: "21s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 10
  activeDeadlineSeconds: 7
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    lifecycle: {preStop: {exec: {command: [sleep, "7"]}}}
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, failureThreshold: 6}
