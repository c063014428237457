package node

import (
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

func marking(why string) *journal.Reason {
	return &journal.Reason{
		Name: "TaintManagerEviction", Event: corev1.EventTypeNormal, Meaning: meaning.Deletes, PlainText: true,
		Message: "Marking for deletion Pod {namespace}/{name}", Why: why,
	}
}

func cancelling(why string) *journal.Reason {
	return &journal.Reason{Name: "TaintManagerEviction", Event: corev1.EventTypeNormal, PlainText: true, Message: "Cancelling deletion of Pod {namespace}/{name}", Why: why}
}

var (
	intolerant = marking("it does not tolerate its node's taint {text}")
	outstayed  = marking("it tolerated its node's taint {text} for {0}s")
	overtaken  = cancelling("the taint {text} evicts it sooner")
	reprieved  = cancelling("it tolerates every NoExecute taint that its node has now")
)

// shortestLife is how long a controller's new pod lasts on a node that evicts it at once.
// Its replacement may land there too, and without this no time would ever pass.
const shortestLife = time.Second

// TaintEvictionLoop deletes the pods that do not tolerate, or no longer tolerate, a NoExecute taint.
var TaintEvictionLoop = controllers.Definition{
	Name: "taint-eviction", Actor: "taint-eviction-controller", Watches: []*api.Kind{api.Pods, api.Nodes},
	New: func(env *controllers.Env) controllers.Loop { return &evictor{env: env} },
}

type evictor struct {
	env *controllers.Env
	// taints holds the NoExecute taints of the nodes that have any.
	taints cow.Hash[string, []corev1.Taint]
	stays  cow.Table[store.ID, stay]
}

// A stay is the time that a pod has left on its node because of a taint.
type stay struct {
	ends    time.Time
	taint   string
	seconds int64
}

func (e *evictor) Fork(env *controllers.Env) controllers.Loop {
	return &evictor{env, e.taints.Clone(), e.stays.Clone()}
}

func (e *evictor) Observe(change *api.Change) {
	if change.Kind == api.Nodes {
		e.observeNode(change)
		return
	}
	if e.taints.Len() == 0 && e.stays.Len() == 0 {
		return
	}
	switch old, pod := workload.Versions(change); {
	case pod == nil:
		e.stays.Delete(change.ID)
	case old == nil || old.Spec.NodeName != pod.Spec.NodeName || !equal.Deep(&old.Spec.Tolerations, &pod.Spec.Tolerations):
		if _, tainted := e.taints.Get(pod.Spec.NodeName); tainted {
			e.env.Enqueue(change.ID)
		}
	}
}

func (e *evictor) observeNode(change *api.Change) {
	var taints []corev1.Taint
	if _, node := versions(change); node != nil {
		for _, t := range node.Spec.Taints {
			if t.Effect == corev1.TaintEffectNoExecute {
				taints = append(taints, corev1.Taint{Key: t.Key, Value: t.Value, Effect: t.Effect})
			}
		}
	}
	if was, _ := e.taints.Get(change.Name); slices.Equal(was, taints) {
		return
	}
	if taints == nil {
		e.taints.Delete(change.Name)
	} else {
		e.taints.Set(change.Name, taints)
	}
	for _, pod := range podsOn(e.env.Store(), change.Name) {
		e.env.Enqueue(pod.ID)
	}
}

// tightest returns the taint that lets a pod stay the shortest time, with that time
// in seconds, which is negative if the pod does not tolerate it. It is nil if the pod may stay for good.
func tightest(taints []corev1.Taint, tolerations []corev1.Toleration) (taint *corev1.Taint, seconds int64) {
	for i := range taints {
		// As in Kubernetes, only the first toleration that matches counts.
		at := slices.IndexFunc(tolerations, func(t corev1.Toleration) bool { return pods.Tolerates(&t, &taints[i]) })
		if at < 0 {
			return &taints[i], -1
		}
		if limit := tolerations[at].TolerationSeconds; limit != nil && (taint == nil || *limit < seconds) {
			taint, seconds = &taints[i], max(*limit, 0)
		}
	}
	return taint, seconds
}

func (e *evictor) Reconcile(id store.ID) (wake time.Time, err error) {
	entry, _ := e.env.Store().Get(id)
	pod, exists := entry.Object.(*corev1.Pod)
	if !exists {
		return wake, nil
	}
	now := e.env.Now()
	taints, _ := e.taints.Get(pod.Spec.NodeName)
	taint, seconds := tightest(taints, pod.Spec.Tolerations)
	s, counting := e.stays.Delete(id)
	switch {
	case taint == nil && counting:
		e.env.Record(reprieved.Note())
		return wake, nil
	case taint == nil:
		return wake, nil
	case counting && s.seconds >= 0 && seconds < 0:
		e.env.Record(overtaken.Text(taint.Key))
	}
	// A countdown that has begun is neither shortened nor lengthened by another tolerated taint.
	if !counting || seconds < 0 {
		s = stay{now.Add(pods.Seconds(max(seconds, 0))), taint.Key, seconds}
		rejected := pod.Status.Reason != "" // Its kubelet takes as long to say why.
		if earliest := pod.CreationTimestamp.Add(shortestLife); (entry.Controller != 0 || rejected) && s.ends.Before(earliest) {
			s.ends = earliest
		}
	}
	if s.ends.After(now) {
		e.stays.Set(id, s)
		return s.ends, nil
	}
	note := intolerant.Text(s.taint)
	if s.seconds >= 0 {
		note = outstayed.Text(s.taint, int32(min(s.seconds, math.MaxInt32)))
	}
	return wake, e.env.Server.Disrupt(id, "DeletionByTaintManager", "Taint manager: deleting due to NoExecute taint", metav1.DeleteOptions{}, e.env.Options(note))
}
