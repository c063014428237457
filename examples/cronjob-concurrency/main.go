// CronJob concurrency: a run is due every minute and takes a minute and a half.
// Allow overlaps the runs, Forbid delays them, and Replace never lets one finish.
package main

import (
	"fmt"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/examples/internal/lesson"
	"github.com/kubetick/kubetick/journal"
)

const manifest = `
apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: "* * * * *"
  concurrencyPolicy: %s
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: report, image: "report:v1", command: [sleep, "90"]}]
`

func main() {
	for _, policy := range []string{"Allow", "Forbid", "Replace"} {
		c := lesson.Must(kubetick.New())
		lesson.Check(c.ApplyYAML(fmt.Appendf(nil, manifest, policy)))

		fmt.Println("concurrencyPolicy:", policy)
		c.Trace(func(r *journal.Record) {
			if r.Actor == "cronjob-controller" {
				fmt.Println(r.Time().Format(time.TimeOnly), r.Message())
			}
		})
		lesson.Check(c.Advance(3*time.Minute + 15*time.Second))
		fmt.Println(lesson.Must(c.Table("jobs")))
	}
}
