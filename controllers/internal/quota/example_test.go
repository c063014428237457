package quota_test

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
)

// A quota counts pods, and a ReplicaSet gets no more than it allows.
func Example() {
	c, _ := kubetick.New()
	_ = c.ApplyYAML([]byte(`
apiVersion: v1
kind: ResourceQuota
metadata: {name: small}
spec: {hard: {pods: 3}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: web}
spec:
  replicas: 5
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "web:v1"}]}`))
	_ = c.Settle()
	quota, _ := kubetick.Get[corev1.ResourceQuota](c, "small")
	fmt.Println(quota.Status.Used.Pods(), "of", quota.Status.Hard.Pods())
	// Output:
	// 3 of 3
}
