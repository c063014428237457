# The random pod of seed 167.
# for 71s
# at 24s: kubectl set image pod/p app=app:2
# at 27s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/answer-after: "17s", kubetick.io/hang-after: "19s"}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 1
  initContainers:
  - name: init-1
    image: "init-1:1"
  containers:
  - name: app
    image: "app:1"
    command: [sh, -c, "sleep 5; exit 3"]
    startupProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 6}
