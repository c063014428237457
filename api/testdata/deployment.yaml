# A Deployment of ordinary size, for measuring.
metadata: {name: api}
spec:
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api, track: stable, app.kubernetes.io/name: api}
    spec:
      containers:
      - name: server
        image: example.com/api:2
        ports: [{name: http, containerPort: 8000}]
        env:
        - {name: REGION, value: north}
        - {name: VERBOSE, value: "false"}
        - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
        resources:
          requests: {cpu: 250m, memory: 64Mi}
          limits: {cpu: "1", memory: 512Mi}
        readinessProbe: {httpGet: {port: http}}
        livenessProbe: {httpGet: {port: http}}
        volumeMounts: [{name: keys, mountPath: /keys}]
      volumes: [{name: keys, secret: {secretName: keys}}]
