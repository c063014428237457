package volume_test

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
)

// A claim takes the smallest free volume that is large enough.
func Example() {
	c, _ := kubetick.New()
	_ = c.ApplyYAML([]byte(`
apiVersion: v1
kind: PersistentVolume
metadata: {name: large}
spec: {capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /large}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: small}
spec: {capacity: {storage: 2Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /small}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {storageClassName: "", accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}`))
	_ = c.Settle()
	claim, _ := kubetick.Get[corev1.PersistentVolumeClaim](c, "data")
	fmt.Println(claim.Status.Phase, "to", claim.Spec.VolumeName)
	// Output:
	// Bound to small
}
