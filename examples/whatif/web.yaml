# The Deployment that the what-ifs ask about. A pod asks for one CPU, takes 20 s to be ready, and 5 s to stop.
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 12
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
      annotations: {kubetick.io/ready-after: 20s, kubetick.io/stop-after: 5s}
    spec:
      containers:
        - name: app
          image: web:v1
          resources: {requests: {cpu: "1"}}
