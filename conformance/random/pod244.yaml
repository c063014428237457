# The random pod of seed 244.
# for 65s
# at 34s: kubectl delete pod p --wait=false --grace-period=12
apiVersion: v1
kind: Pod
metadata:
  name: p
  finalizers: [example.com/keep]
  annotations: {kubetick.io/pull: "fail", kubetick.io/stop-after: "4s"}
spec:
  restartPolicy: Always
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: "app:1"
    imagePullPolicy: Always
    readinessProbe: {exec: {command: [ready]}, periodSeconds: 5}
  - name: second
    image: "second:1"
    imagePullPolicy: Always
    livenessProbe: {exec: {command: [live]}, periodSeconds: 10, timeoutSeconds: 2, failureThreshold: 1, terminationGracePeriodSeconds: 6}
