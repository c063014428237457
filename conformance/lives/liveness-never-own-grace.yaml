# The last container fails its probe under Never, and has two grace periods.
# for 45s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/live-after: never, kubetick.io/stop-after: never}
spec: {restartPolicy: Never, terminationGracePeriodSeconds: 20, containers: [{name: app, image: "app:1", command: [sleep, "3600"], livenessProbe: {exec: {command: [live]}, periodSeconds: 5, failureThreshold: 1, terminationGracePeriodSeconds: 3}}]}
