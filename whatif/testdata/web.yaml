apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 10
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: app
        image: web:v1
        resources:
          requests: {cpu: 500m}
        readinessProbe:
          httpGet: {path: /ready, port: 8080}
          initialDelaySeconds: 5
