package job

import (
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/jobs"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// TTLLoop deletes a Job, in the foreground, ttlSecondsAfterFinished after it finished, whoever manages it.
var TTLLoop = controllers.Definition{
	Name: "ttl-after-finished", Actor: "ttl-after-finished-controller", Watches: []*api.Kind{api.Jobs},
	New: func(env *controllers.Env) controllers.Loop { return &ttlLoop{env} },
}

var expired = &journal.Reason{Name: "Expired", Meaning: meaning.Deletes, Message: "Deleted job {name}", Why: "it has finished, and ttlSecondsAfterFinished is {0}"}

type ttlLoop struct {
	env *controllers.Env
}

func (*ttlLoop) Fork(env *controllers.Env) controllers.Loop { return &ttlLoop{env} }

// expiry is zero for a Job that is not to be deleted.
func expiry(job *batchv1.Job) time.Time {
	ttl, end := job.Spec.TTLSecondsAfterFinished, jobs.Ending(job)
	if ttl == nil || end == nil || end.LastTransitionTime.IsZero() || job.DeletionTimestamp != nil {
		return time.Time{}
	}
	return end.LastTransitionTime.Add(pods.Seconds(*ttl))
}

func (l *ttlLoop) Observe(change *api.Change) {
	if !change.Deleted() && !expiry(change.Object.(*batchv1.Job)).IsZero() {
		l.env.Enqueue(change.ID)
	}
}

func (l *ttlLoop) Reconcile(id store.ID) (time.Time, error) {
	job, exists := controllers.Get[*batchv1.Job](l.env, id)
	if !exists {
		return time.Time{}, nil
	}
	if at := expiry(job); at.IsZero() || at.After(l.env.Now()) {
		return at, nil
	}
	how := metav1.DeleteOptions{PropagationPolicy: ptr.To(metav1.DeletePropagationForeground)}
	_, _, err := l.env.Server.Delete(id, how, l.env.Options(expired.Note(*job.Spec.TTLSecondsAfterFinished)))
	return time.Time{}, err
}
