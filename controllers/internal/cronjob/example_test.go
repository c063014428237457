package cronjob_test

import (
	"fmt"
	"time"

	"github.com/kubetick/kubetick"
)

// Of a day of hourly runs, the last three are kept.
func Example() {
	c, _ := kubetick.New()
	_ = c.ApplyYAML([]byte(`
apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: "@hourly"
  jobTemplate:
    spec:
      template:
        spec: {restartPolicy: Never, containers: [{name: app, image: report}]}`))
	_ = c.Advance(24*time.Hour + time.Minute)
	jobs, _ := c.List("jobs")
	for _, job := range jobs {
		fmt.Println(job.GetCreationTimestamp().UTC().Format("15:04"))
	}
	// Output:
	// 22:00
	// 23:00
	// 00:00
}
