# The random pod of seed 56.
# for 68s
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/run-for: "6s", kubetick.io/exit-code: "1", kubetick.io/answer-after: "13s", kubetick.io/stop-after: "12s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
    command: [sh, -c, "sleep 22; exit 0"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 10, timeoutSeconds: 4, failureThreshold: 6}
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 2, periodSeconds: 7, timeoutSeconds: 6}
  - name: second
    image: "second:1"
    livenessProbe: {exec: {command: [live]}, initialDelaySeconds: 9, periodSeconds: 5, terminationGracePeriodSeconds: 1}
  - name: third
    image: "third:1"
    livenessProbe: {exec: {command: [live]}, periodSeconds: 7, timeoutSeconds: 4, terminationGracePeriodSeconds: 1}
