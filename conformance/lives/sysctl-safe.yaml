# A sysctl that is on the safe list.
# for 15s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {}
spec: {securityContext: {sysctls: [{name: net.ipv4.tcp_keepalive_time, value: "60"}]}, containers: [{name: app, image: "app:1", }]}
