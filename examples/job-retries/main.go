// Job retries: a failed pod is replaced after 10 s, then 20 s, then 40 s, until
// one succeeds, backoffLimit is used up or activeDeadlineSeconds has passed.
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
kind: Job
metadata: {name: import}
spec:
  %s
  template:
    spec:
      restartPolicy: Never
      containers: [{name: import, image: "import:v1"}]
`

func main() {
	run("The default backoffLimit of 6 leaves room for a fourth attempt.", "")
	run("A backoffLimit of 1 allows one retry.", "backoffLimit: 1")
	run("A deadline counts the delays too, and does not wait for the retries that are left.", "activeDeadlineSeconds: 60")
}

func run(claim, setting string) {
	c := lesson.Must(kubetick.New())
	// The first three attempts crash after 5 s. The fourth would succeed.
	lesson.Check(c.Behave(kubetick.Pods{Attempts: []int{1, 2, 3}}, kubetick.CrashAfter(5*time.Second)))
	lesson.Check(c.ApplyYAML(fmt.Appendf(nil, manifest, setting)))

	fmt.Println(claim)
	began := c.Now()
	c.Trace(func(r *journal.Record) {
		if r.Actor == "job-controller" {
			fmt.Printf("%7s  %-20s  %s\n", r.Time().Sub(began), r.Reason().Name, r.Why())
		}
	})
	lesson.Check(c.Advance(5 * time.Minute))
	fmt.Println(lesson.Must(c.Table("jobs")))
}
