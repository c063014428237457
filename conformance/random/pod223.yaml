# The random pod of seed 223.
# for 75s
# at 17s: kubectl set image pod/p app=app:2
# at 37s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "6s", kubetick.io/stop-after: "never"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 6
  containers:
  - name: app
    image: "app:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 15, failureThreshold: 4, successThreshold: 3}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 5}
  - name: second
    image: "second:1"
    command: [sleep, "3600"]
    readinessProbe: {exec: {command: [ready]}, initialDelaySeconds: 7, periodSeconds: 10}
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10}
    lifecycle: {preStop: {exec: {command: [sleep, "13"]}}}
