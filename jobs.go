package kubetick

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/object/jobs"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

var startedByHand = &journal.Reason{Name: "CreateJob", PlainText: true, Message: "Created job {name} from cronjob {text}"}

// CreateJobFrom starts a Job from a target such as "cronjob/report", as kubectl
// create job --from does. The CronJob owns the Job and counts it in its history,
// but not as active, so its concurrency policy ignores it.
func (c *Cluster) CreateJobFrom(target, name string) error {
	return c.withTarget(target, func(kind *api.Kind, entry store.Entry) error {
		cron, ok := entry.Object.(*batchv1.CronJob)
		if !ok {
			return apierrors.NewBadRequest("a Job can be created from a CronJob, and " + target + " is a " + kind.Kind)
		}
		o := access.Options(c)
		o.Note = startedByHand.Text(cron.Name)
		_, err := c.server.Create(jobs.Manual(cron, name), o)
		return err
	})
}

// ErrJobFailed is wrapped by the error of [Cluster.AwaitJob] for a Job that has failed.
var ErrJobFailed = errors.New("failed")

// AwaitJob advances time until a Job, such as "job/migrate", has completed, has failed, or has taken the limit.
func (c *Cluster) AwaitJob(target string, limit time.Duration) error {
	var ended bool
	var outcome error
	err := c.RunUntil(limit, func() bool {
		outcome = c.readTarget(target, func(_ *api.Kind, entry store.Entry) error {
			j, ok := entry.Object.(*batchv1.Job)
			if !ok {
				return apierrors.NewBadRequest(target + " is not a Job")
			}
			ending := jobs.Ending(j)
			if ended = ending != nil; ended && ending.Type == batchv1.JobFailed {
				return fmt.Errorf("%s %w: %s", target, ErrJobFailed, ending.Message)
			}
			return nil
		})
		return ended || outcome != nil
	})
	return cmp.Or(err, outcome)
}
