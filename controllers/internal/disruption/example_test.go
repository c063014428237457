package disruption_test

import (
	"fmt"
	"time"

	"github.com/kubetick/kubetick"
)

// A budget that needs the only pod refuses its eviction.
func Example() {
	c, _ := kubetick.New()
	_ = c.ApplyYAML([]byte(`
apiVersion: v1
kind: Pod
metadata: {name: web, labels: {app: web}}
spec: {containers: [{name: app, image: "web:v1"}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}`))
	_ = c.Advance(time.Minute)
	fmt.Println(c.Evict("web"))
	// Output:
	// pod web: Cannot evict pod as it would violate the pod's disruption budget.
}
