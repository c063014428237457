package binder

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/state/private"
	"github.com/kubetick/kubetick/scheduler"
)

func (l *loop) Save(d *saved.Draft) error {
	to := &d.Admission
	to.Awake, to.Unwritten = l.awake, l.unwritten.Keys()
	for id, r := range l.rejected.All() {
		_, held := l.churn.held.Get(id)
		to.Rejected = append(to.Rejected, saved.Rejection{Pod: id, Reason: r.Reason, Message: r.Message, FailsAt: r.at, Held: held})
	}
	for id, n := range l.churn.rejections.All() {
		to.Owners = append(to.Owners, saved.RejectionCount{Owner: id, Pods: n})
	}
	return (*private.Of(l.scheduler)).Save(d)
}

func (l *loop) Restore(o *saved.Opened) error {
	from := &o.Admission
	l.awake = from.Awake
	for _, id := range from.Unwritten {
		l.unwritten.Edit(id)
	}
	for _, r := range from.Rejected {
		if pod, exists := controllers.Get[*corev1.Pod](l.env, r.Pod); exists {
			if l.rejected.Set(r.Pod, rejection{scheduler.Rejection{Reason: r.Reason, Message: r.Message}, r.FailsAt}); r.Held {
				l.churn.held.Set(r.Pod, pod.Spec.NodeName)
			}
		}
	}
	for _, count := range from.Owners {
		l.churn.rejections.Set(count.Owner, count.Pods)
	}
	o.Replay = func() { // Past the admission, which has had its say.
		for id, entry := range l.env.Store().All() {
			if _, rejected := l.rejected.Get(id); !rejected {
				l.scheduler.Set(id, entry.Object)
			}
		}
	}
	return (*private.Of(l.scheduler)).Restore(o)
}
