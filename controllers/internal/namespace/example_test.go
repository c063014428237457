package namespace_test

import (
	"fmt"

	"github.com/kubetick/kubetick"
)

// A new namespace gets its ServiceAccount and its ConfigMap.
func Example() {
	c, _ := kubetick.New()
	_ = c.ApplyYAML([]byte("{apiVersion: v1, kind: Namespace, metadata: {name: shop}}"))
	_ = c.Settle()
	objects, _ := c.In("shop").List("serviceaccounts,configmaps")
	for _, obj := range objects {
		fmt.Println(obj.GetName())
	}
	// Output:
	// default
	// kube-root-ca.crt
}
