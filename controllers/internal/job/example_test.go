package job_test

import (
	"errors"
	"fmt"
	"time"

	"github.com/kubetick/kubetick"
)

// A Job fails when its failed pods exceed its backoffLimit.
func Example() {
	c, _ := kubetick.New()
	_ = c.ApplyYAML([]byte(`
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec:
  backoffLimit: 2
  template:
    spec: {restartPolicy: Never, containers: [{name: app, image: migrate, command: [sh, -c, exit 1]}]}`))
	err := c.AwaitJob("job/migrate", time.Hour)
	pods, _ := c.List("pods")
	fmt.Println("failed:", errors.Is(err, kubetick.ErrJobFailed), "pods:", len(pods))
	// Output:
	// failed: true pods: 3
}
