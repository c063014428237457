// Package explain says why an object is as it is, and what it still waits for.
//
// An [Explanation] has two parts. Its chain is read from the journal: the
// decisions that led to the object's latest change, or to its deletion, from a
// user's action on. Its waits are read from the objects as they are now: a tree
// that goes from a workload through its pods down to a [Cause], with like objects
// folded into one line. Beside them stand the behaviour rules and loads that bear
// on it, which are no writes and so are not in the journal.
//
// A wait describes the present and predicts nothing: a pod that has yet to pass
// its probe reads the same whether it will or not. Explaining writes nothing.
//
// An explanation costs about as much as the objects in it. It may also read the
// journal, which is bounded, and the nodes if a taint bars a pod.
package explain

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/store"
)

// An Explainer reads a server, which must not be written to meanwhile.
type Explainer struct {
	Server *api.Server
	// Runner, if set, has the loops that know the drains, the rules and the loads that the user gave.
	Runner *controllers.Runner
}

// Why explains an object. If none has the name it explains the last that had,
// for as long as the journal lists it, and after that the error is NotFound.
func (e Explainer) Why(kind *api.Kind, namespace, name string) (*Explanation, error) {
	l := newLook(e)
	entry, err := e.Server.Get(kind, namespace, name)
	if err == nil {
		return l.explain(entry, l.waitsOf(entry)), nil
	}
	if !apierrors.IsNotFound(err) {
		return nil, err
	}
	if !kind.Namespaced {
		namespace = ""
	}
	last := l.lastNamed(kind.Collection, namespace, name)
	if last == nil {
		return nil, err
	}
	end := cmp.Or(l.deletion(last.Object.ID), last)
	return &Explanation{Object: l.object(last.Object), Deleted: true, Chain: l.chain(end), Given: l.given(end)}, nil
}

// Unfinished explains everything that waits, in all namespaces: oldest first, but pods last.
// A workload stands for its ReplicaSets and pods, and a node that is down for the pods that it cannot stop.
func (e Explainer) Unfinished() (all []*Explanation) {
	l := newLook(e)
	var late []store.Entry
	for _, entry := range e.Server.Store().All() {
		switch {
		case entry.Collection == api.PodDisruptionBudgets.Collection && !l.overdue(entry):
			// A budget with nothing to spare holds up only a drain.
		case entry.Collection == api.Pods.Collection || l.managed(entry):
			if !l.managed(entry) || l.overdue(entry) {
				late = append(late, entry)
			}
		default:
			all = l.appendUnfinished(all, entry)
		}
	}
	for _, entry := range late {
		pod, isPod := entry.Object.(*corev1.Pod)
		if stranded := isPod && l.managed(entry) && l.downNode(pod) != nil; !stranded && !l.shown[entry.ID] {
			all = l.appendUnfinished(all, entry)
		}
	}
	return all
}

func (l *look) appendUnfinished(all []*Explanation, entry store.Entry) []*Explanation {
	if waits := l.waitsOf(entry); waits != nil {
		return append(all, l.explain(entry, waits))
	}
	return all
}

// managed reports whether an object is explained as a part of its controller.
func (l *look) managed(entry store.Entry) bool {
	owner, ok := l.store.Get(entry.Controller)
	switch {
	case !ok:
		return false
	case entry.Collection == api.ReplicaSets.Collection:
		return owner.Collection == api.Deployments.Collection
	default:
		makers := []*api.Kind{api.ReplicaSets, api.ReplicationControllers, api.StatefulSets, api.DaemonSets, api.Jobs}
		return entry.Collection == api.Pods.Collection && slices.ContainsFunc(makers, func(k *api.Kind) bool { return k.Collection == owner.Collection })
	}
}

func (l *look) explain(entry store.Entry, waits []*Wait) *Explanation {
	if pod, ok := entry.Object.(*corev1.Pod); ok && pod.Spec.NodeName != "" {
		l.noteRules(pod)
	}
	end := l.latest(entry)
	return &Explanation{Object: l.object(entry.Ref), Waits: waits, Chain: l.chain(end), Given: l.given(end)}
}
