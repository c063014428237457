# The random pod of seed 169.
# for 75s
# at 8s: kubectl set image pod/p app=app:2
# at 44s: kubectl delete pod p --wait=false
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/ready-after: "11s", kubetick.io/answer-after: "20s", kubetick.io/hang-after: "27s", kubetick.io/stop-after: "6s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: sidecar-1
    image: "sidecar-1:1"
    restartPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3}
  - name: sidecar-2
    image: "sidecar-2:1"
    restartPolicy: Always
  - name: init-3
    image: "init-3:1"
    command: [sh, -c, "sleep 5; exit 1"]
  containers:
  - name: app
    image: "app:1"
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 3, failureThreshold: 2}
