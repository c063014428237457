# A container with all three probes crashes.
# for 150s
apiVersion: v1
kind: Pod
metadata:
  name: p
  annotations: {kubetick.io/run-for: "2s", kubetick.io/exit-code: "1"}
spec: {containers: [{name: app, image: "app:1", startupProbe: {exec: {command: [live]}}, livenessProbe: {exec: {command: [live]}}, readinessProbe: {exec: {command: [ready]}}}]}
