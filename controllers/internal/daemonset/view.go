package daemonset

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/nodes"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/rollout"
	"github.com/kubetick/kubetick/store"
)

var (
	nodeNeedsPod = workload.CreatedPod("{text} suits the DaemonSet and has no pod")
	nodeUnsuited = workload.DeletedPod("{text} no longer suits the DaemonSet")
	nodeGone     = workload.DeletedPod("it waits for {text}, which does not exist")
	podFailed    = workload.DeletedPod("it has failed on {text}")
	podSucceeded = workload.DeletedPod("it has exited on {text}")
	podExtra     = workload.DeletedPod("{text} has an older pod")
	podRelieved  = workload.DeletedPod("its replacement on {text} is available")
	podUnready   = workload.DeletedPod("it is not ready, and {text} has its replacement")
)

// A daemon is a pod, with what the rules ask of it.
type daemon struct {
	id                                  store.ID
	name                                string
	phase                               corev1.PodPhase
	bound, deleting                     bool
	ready, available, updated, finished bool
}

// A view is a site as it stands, and what must be done there whatever the update strategy.
type view struct {
	site
	exists, mayStart, mayStay bool
	daemons                   []daemon // Bound pods first, and then the oldest.

	needsPod bool
	doomed   []doom
}

type doom struct {
	daemon
	why *journal.Reason
}

func suits(spec *corev1.PodSpec, node *corev1.Node) (mayStart, mayStay bool) {
	mayStay = (spec.NodeName == "" || spec.NodeName == node.Name) && nodes.Selects(spec, node) &&
		nodes.Untolerated(spec.Tolerations, node, corev1.TaintEffectNoExecute) == nil
	return mayStay && nodes.Untolerated(spec.Tolerations, node, corev1.TaintEffectNoSchedule) == nil, mayStay
}

func (p *pass) look(s site) view {
	v := view{site: s}
	if s.node == "" {
		return v
	}
	if entry, ok := p.env.Store().Find(api.Nodes.Collection, "", s.node); ok {
		v.exists = true
		v.mayStart, v.mayStay = suits(&p.model.Spec, entry.Object.(*corev1.Node))
	}
	for _, id := range s.pods {
		pod, _ := controllers.Get[*corev1.Pod](p.env, id)
		if d := p.describe(id, pod); !d.finished || !d.deleting {
			v.daemons = append(v.daemons, d)
		}
	}
	slices.SortFunc(v.daemons, func(a, b daemon) int {
		switch {
		case a.bound == b.bound:
			return cmp.Compare(a.id, b.id)
		case a.bound:
			return -1
		default:
			return 1
		}
	})
	p.decide(&v)
	return v
}

func (p *pass) describe(id store.ID, pod *corev1.Pod) daemon {
	same := func(key string) bool { return pod.Labels[key] == p.model.Labels[key] }
	return daemon{
		id: id, name: pod.Name, phase: pod.Status.Phase, bound: pod.Spec.NodeName != "", deleting: pod.DeletionTimestamp != nil,
		ready: pods.Ready(pod), available: workload.Available(pod, p.set.Spec.MinReadySeconds, p.now), finished: pods.Finished(pod),
		updated: same(appsv1.DefaultDaemonSetUniqueLabelKey) || same(templateGenerationLabel),
	}
}

// decide keeps one running pod on a node or, with a surge, one old and one new.
func (p *pass) decide(v *view) {
	rolling := p.set.Spec.UpdateStrategy.RollingUpdate
	surges := p.set.Spec.UpdateStrategy.Type == appsv1.RollingUpdateDaemonSetStrategyType && rolling != nil && rollout.Share(rolling.MaxSurge, 1, true) > 0
	var old, fresh *daemon
	for i := range v.daemons {
		var why *journal.Reason
		switch d := &v.daemons[i]; {
		case d.deleting, !v.exists && d.bound:
		case !v.exists:
			why = nodeGone
		case !v.mayStay:
			why = nodeUnsuited
		case d.phase == corev1.PodFailed && p.now.Before(v.killedAt.Add(v.backOff)):
			p.sites.hold(v.site, p.now)
		case d.phase == corev1.PodFailed:
			why = podFailed
		case d.finished:
			why = podSucceeded
		case fresh == nil && surges && d.updated:
			fresh = d
		case old == nil && (!surges || !d.updated):
			old = d
		default:
			why = podExtra
		}
		if why != nil {
			v.doomed = append(v.doomed, doom{v.daemons[i], why})
		}
	}
	switch {
	case old == nil || fresh == nil:
		// Only with a surge does a new pod start beside one that is stopping.
		v.needsPod = v.mayStart && (len(v.daemons) == 0 || surges && old == nil && fresh == nil)
	case !old.ready:
		v.doomed = append(v.doomed, doom{*old, podUnready})
	case fresh.available:
		v.doomed = append(v.doomed, doom{*old, podRelieved})
	}
}

// versions returns the old and the new pod that are not being deleted, and whether there are several of either.
func (v *view) versions() (old, fresh *daemon, crowded bool) {
	for i := range v.daemons {
		switch d := &v.daemons[i]; {
		case d.deleting:
		case d.updated:
			crowded, fresh = crowded || fresh != nil, d
		default:
			crowded, old = crowded || old != nil, d
		}
	}
	return old, fresh, crowded
}

func (v *view) facts() (fs facts) {
	fs.set(desired, v.mayStart)
	fs.set(lacking, v.needsPod)
	fs.set(littered, len(v.doomed) > 0)
	if len(v.daemons) == 0 {
		fs.set(down, v.mayStart)
		return fs
	}
	// The status speaks of a node's first pod only, even one that is stopping.
	first := v.daemons[0]
	fs.set(scheduled, v.mayStart)
	fs.set(misscheduled, v.exists && !v.mayStart)
	fs.set(ready, v.mayStart && first.ready)
	fs.set(available, v.mayStart && first.available)
	fs.set(updated, v.mayStart && first.updated)

	// The budgets count every node that has a pod, suited or not (daemonset-dead-node-blocks-update).
	old, fresh, crowded := v.versions()
	main, both := cmp.Or(old, fresh), old != nil && fresh != nil
	up := !crowded && main != nil && main.available
	fs.set(serving, up)
	fs.set(down, !up || both)
	fs.set(surging, crowded || both && !fresh.available)
	if old != nil && fresh == nil && !crowded {
		fs.set(broken, !up)
		fs.set(outdated, up)
		fs.set(brokenInPlace, !up && v.mayStart)
		fs.set(outdatedInPlace, up && v.mayStart)
		fs.set(stranded, up && !v.mayStart)
	}
	return fs
}
