package kubelet

import (
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/store"
)

// A timing is how long one container of a workload took in a dump, whatever its image.
// A zero span is one that the dump did not show. Its fields are those of saved.Timing.
type timing struct {
	StartAfter, AnswerAfter, RunFor time.Duration
	// LiveAtOnce says that it passed liveness or startup probes that would have killed it before AnswerAfter.
	LiveAtOnce bool
}

// workloadOf names the outermost owner that makes an object's pods, such as "shop/CronJob/etl/". A bare pod has none.
func (k *Kubelet) workloadOf(obj store.Object) string {
	owner := metav1.GetControllerOfNoCopy(obj)
	if owner == nil {
		return ""
	}
	kind, name := owner.Kind, owner.Name
	if kind == api.ReplicaSets.Kind || kind == api.Jobs.Kind {
		entry, exists := k.env.Store().Get(k.env.Store().IDOf(owner.UID))
		stem, suffix := name, ""
		if dash := strings.LastIndexByte(name, '-'); dash >= 0 {
			stem, suffix = name[:dash], name[dash+1:]
		}
		switch {
		case exists:
			if above := metav1.GetControllerOfNoCopy(entry.Object); above != nil {
				kind, name = above.Kind, above.Name
			}
		case suffix == "": // An owner that is gone has left only its name.
		case kind == api.Jobs.Kind && strings.Trim(suffix, "0123456789") == "":
			kind, name = api.CronJobs.Kind, stem
		case suffix == obj.GetLabels()[appsv1.DefaultDeploymentUniqueLabelKey]:
			kind, name = api.Deployments.Kind, stem
		}
	}
	return workloadKey(obj.GetNamespace(), kind, name)
}

func workloadKey(namespace, kind, name string) string {
	return namespace + "/" + kind + "/" + name + "/"
}

func (p *pass) timingOf(c *container) timing {
	if len(p.k.inherited.Timings) == 0 {
		return timing{}
	}
	t := p.k.inherited.Timings[p.k.workloadOf(p.pod)+c.spec.Name]
	if t.AnswerAfter > 0 && p.k.env.Store().Foreign(p.pod.UID) { // The dump's own pods may have been quicker than most.
		if t.LiveAtOnce = t.LiveAtOnce || c.started(); c.status.Ready {
			t.AnswerAfter = 0
		}
	}
	return t
}

// answerAs settles when the program answers, if no rule or annotation has. One that says when a probe passes sets a bound.
func (c *containerBehavior) answerAs(t timing) {
	if c.answerAfter != unset || t.AnswerAfter == 0 {
		return
	}
	if c.answerAfter = t.AnswerAfter; c.readyAfter != unset {
		c.answerAfter = min(c.answerAfter, c.readyAfter)
	}
	if t.LiveAtOnce && c.liveAfter == unset {
		c.liveAfter = 0
	}
}
