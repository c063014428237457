# A Deployment behind a Service. Its program needs 20 s before it answers, and exits as soon as it is told to.
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop}
spec:
  replicas: 4
  strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  selector: {matchLabels: {app: shop}}
  template:
    metadata:
      labels: {app: shop}
      annotations: {kubetick.io/answer-after: 20s}
    spec:
      containers:
        - name: app
          image: shop:v1
          readinessProbe: {httpGet: {port: 80}, periodSeconds: 2}
          lifecycle: {preStop: {sleep: {seconds: 5}}}
---
apiVersion: v1
kind: Service
metadata: {name: shop}
spec:
  selector: {app: shop}
  ports: [{port: 80}]
