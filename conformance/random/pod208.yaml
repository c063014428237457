# The random pod of seed 208.
# for 46s
# at 14s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "9s", kubetick.io/start-after: "5s"}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 15
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 3, periodSeconds: 10, timeoutSeconds: 7, failureThreshold: 1}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5, timeoutSeconds: 7, terminationGracePeriodSeconds: 4}
    lifecycle: {postStart: {sleep: {seconds: 4}}, preStop: {exec: {command: [sleep, "3"]}}}
  - name: second
    image: "second:1"
    command: [sh, -c, "sleep 26; exit 3"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 7, successThreshold: 2}
    lifecycle: {preStop: {exec: {command: [sleep, "2"]}}}
