package kubetest_test

import (
	"fmt"
	"time"

	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/kubetest"
)

// The body of a test. A call that fails, a wait that runs out and a broken invariant each end it.
func Example() {
	t := simtest.ExampleT{} // A test has its own.
	c := kubetest.New(t)
	c.Must(c.ApplyFiles("../examples/manifests/web-v1.yaml"))
	c.WaitUntil(time.Minute, "all are ready", func() bool { return c.ReadyPods("app=web") == 10 })

	fewest := 10
	c.Always("most are ready", func() error {
		if fewest = min(fewest, c.ReadyPods("app=web")); fewest < 8 {
			return fmt.Errorf("only %d are", fewest)
		}
		return nil
	})
	c.Must(c.ApplyFiles("../examples/manifests/web-v2.yaml"))
	c.Must(c.AwaitRollout("deployment/web", time.Hour))
	fmt.Println("never fewer than", fewest)
	// Output: never fewer than 8
}
