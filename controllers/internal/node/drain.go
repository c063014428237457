package node

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// retryPeriod is how long kubectl waits after a budget refuses an eviction.
const retryPeriod = 5 * time.Second

var (
	drainBegan = &journal.Reason{Name: "Drain", Meaning: meaning.BeginsDrain, Message: "Began to drain node {name}", Why: "{0} pods must go"}
	drained    = &journal.Reason{Name: "Drained", Meaning: meaning.EndsDrain, Message: "Drained node {name}"}
	drainedOut = &journal.Reason{Name: "Evict", Meaning: meaning.Deletes, PlainText: true, Message: "Evicted pod {name}", Why: "{text} is being drained"}
	refused    = &journal.Reason{Name: "EvictionRefused", Message: "Could not evict pod {name}", Why: "{text}"}
)

// DrainLoop does what kubectl drain does, as time is driven. Its [controllers.Loop] is a *[Drainer].
var DrainLoop = controllers.Definition{
	Name: handle.DrainerName, Watches: []*api.Kind{api.Pods, api.Nodes, api.PodDisruptionBudgets},
	New: func(env *controllers.Env) controllers.Loop { return &Drainer{env: env} },
}

// Drainer is the loop.
type Drainer struct {
	env   *controllers.Env
	nodes cow.Table[store.ID, drain]
	// lines holds, for each call of Start, the nodes whose turn is still to come.
	lines    cow.Table[uint64, []store.ID]
	lastLine uint64
	leavers  cow.Table[store.ID, leaver]
	byNode   cow.Groups[store.ID, store.ID]
	parked   parking
}

type phase uint8

const (
	inLine phase = iota
	called
	evicting
	done
)

type drain struct {
	options handle.DrainOptions
	line    uint64
	phase   phase
	began   *journal.Record
}

// A leaver is a pod that a drain waits for.
type leaver struct {
	node store.ID
	spot spot
	// tried is the time of the last refusal, and refusal its text.
	tried   time.Time
	refusal string
	// settled is set once it has been evicted, or refused in a way that kubectl does not retry.
	settled bool
}

// Fork implements [controllers.Loop].
func (d *Drainer) Fork(env *controllers.Env) controllers.Loop {
	return &Drainer{env, d.nodes.Clone(), d.lines.Clone(), d.lastLine, d.leavers.Clone(), d.byNode.Clone(), parking{d.parked.Clone()}}
}

// objectionTo returns whether a drain leaves a pod alone and, if not, why it may not evict it.
func objectionTo(o handle.DrainOptions, s *store.Store, entry store.Entry) (stays bool, objection string) {
	pod := entry.Object.(*corev1.Pod)
	owner := metav1.GetControllerOfNoCopy(pod)
	_, ownerExists := s.Get(entry.Controller)
	_, mirror := pod.Annotations[corev1.MirrorPodAnnotationKey]
	daemon := owner != nil && owner.Kind == "DaemonSet"
	switch {
	case mirror || daemon && ownerExists && !pods.Finished(pod):
		return true, ""
	case pods.Finished(pod):
		return false, ""
	case !o.EmptyDir && slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.EmptyDir != nil }):
		return false, "it has local storage (use DrainEmptyDir to override)"
	case !o.Force && (owner == nil || daemon):
		return false, "it has no controller (use DrainForce to override)"
	default:
		return false, ""
	}
}

// Check returns an error that names the pods that a drain of these nodes may not evict.
func (d *Drainer) Check(nodes []store.Entry, options handle.DrainOptions) error {
	var status controllers.DrainStatus
	for _, node := range nodes {
		for _, pod := range podsOn(d.env.Store(), node.Name) {
			if _, objection := objectionTo(options, d.env.Store(), pod); objection != "" {
				status.Pods = append(status.Pods, controllers.Holdout{Node: node.Name, Namespace: pod.Namespace, Name: pod.Name, Why: objection})
			}
		}
	}
	if status.Pods != nil {
		return apierrors.NewBadRequest("cannot drain: " + status.String())
	}
	return nil
}

// Start drains cordoned nodes in the order given. A drain that one of them was in is replaced.
func (d *Drainer) Start(nodes []store.Entry, options handle.DrainOptions) {
	d.lastLine++
	line := make([]store.ID, len(nodes))
	for i, node := range nodes {
		d.cancel(node.ID)
		d.nodes.Set(node.ID, drain{options: options, line: d.lastLine})
		line[i] = node.ID
	}
	d.lines.Set(d.lastLine, line)
	for range min(max(options.AtOnce, 1), len(line)) {
		d.callNext(d.lastLine)
	}
}

func (d *Drainer) callNext(line uint64) {
	waiting, _ := d.lines.Delete(line)
	for i, id := range waiting {
		if d.nodes.At(id).line == line {
			d.nodes.Edit(id).phase = called
			if d.env.Enqueue(id); i+1 < len(waiting) {
				d.lines.Set(line, waiting[i+1:])
			}
			return
		}
	}
}

func (d *Drainer) cancel(node store.ID) {
	was, ok := d.nodes.Delete(node)
	if !ok {
		return
	}
	for _, pod := range slices.Collect(d.byNode.Members(node)) {
		d.forget(pod)
	}
	if was.phase == called || was.phase == evicting {
		d.callNext(was.line)
	}
}

func (d *Drainer) forget(pod store.ID) {
	l, _ := d.leavers.Delete(pod)
	d.byNode.Delete(l.node, pod)
	d.parked.Delete(l.spot)
	d.unpark(d.parked.next(l.spot.group, d.env.Now())...)
}

func (d *Drainer) unpark(spots ...spot) {
	for _, s := range spots {
		d.parked.Delete(s)
		d.env.Enqueue(s.pod)
	}
}

func (d *Drainer) observeBudget(change *api.Change) {
	for _, g := range []group{{change.ID, false}, {change.ID, true}} {
		if change.Deleted() || change.Old != nil && change.Old.GetGeneration() != change.Object.GetGeneration() {
			d.unpark(d.parked.members(g)...)
		} else {
			d.unpark(d.parked.next(g, d.env.Now())...)
		}
	}
}

// Observe implements [controllers.Loop].
func (d *Drainer) Observe(change *api.Change) {
	if d.nodes.Len() == 0 {
		return
	}
	switch change.Kind {
	case api.Nodes:
		if _, node := versions(change); node == nil || !node.Spec.Unschedulable {
			d.cancel(change.ID)
		}
	case api.PodDisruptionBudgets:
		d.observeBudget(change)
	default:
		if l, ok := d.leavers.Get(change.ID); ok && change.Deleted() {
			d.forget(change.ID)
			d.env.Enqueue(l.node)
		} else if ok && !l.settled {
			d.unpark(l.spot)
		}
	}
}

// Reconcile implements [controllers.Loop].
func (d *Drainer) Reconcile(id store.ID) (wake time.Time, err error) {
	entry, _ := d.env.Store().Get(id)
	if l, ok := d.leavers.Get(id); ok && !l.settled {
		return d.evict(entry, l), nil
	}
	state := d.nodes.At(id)
	if state.phase == called {
		state.phase = evicting
		d.nodes.Set(id, state)
		d.begin(entry, state.options)
	}
	if _, busy := d.byNode.First(id); state.phase == evicting && !busy {
		d.nodes.Edit(id).phase = done
		d.env.Record(drained.Note())
		d.callNext(state.line)
	}
	return wake, nil
}

// begin lists the pods that must go. As with kubectl, one that arrives later stays.
func (d *Drainer) begin(node store.Entry, options handle.DrainOptions) {
	var count int32
	for _, pod := range podsOn(d.env.Store(), node.Name) {
		if stays, objection := objectionTo(options, d.env.Store(), pod); !stays {
			d.leavers.Set(pod.ID, leaver{node: node.ID, refusal: objection, settled: objection != ""})
			d.byNode.Add(node.ID, pod.ID)
			d.env.Enqueue(pod.ID)
			count++
		}
	}
	d.env.Record(drainBegan.Note(count))
	d.nodes.Edit(node.ID).began = d.env.Server.Journal().Latest(node.ID)
}

func (d *Drainer) evict(pod store.Entry, l leaver) (wake time.Time) {
	obj, now := pod.Object.(*corev1.Pod), d.env.Now()
	if !l.tried.IsZero() {
		periods := max((now.Sub(l.tried)+retryPeriod-1)/retryPeriod, 1)
		if next := l.tried.Add(periods * retryPeriod); next.After(now) {
			return next
		}
	}
	o := d.env.Options(drainedOut.Text(obj.Spec.NodeName))
	// An older file does not say which record began its drain.
	o.Cause = cmp.Or(d.nodes.At(l.node).began, d.env.Server.Journal().Latest(l.node), o.Cause)
	err := d.env.Server.Evict(pod.ID, metav1.DeleteOptions{}, o)
	if _, present := d.leavers.Get(pod.ID); !present {
		return wake
	}
	was := l
	l = leaver{node: l.node, tried: now, refusal: explain(err), settled: !apierrors.IsTooManyRequests(err)}
	if !l.settled {
		budget := d.env.Server.BudgetsOf(obj)[0]
		o.Subject = budget.Ref // The refusal is on its behalf.
		l.spot = spot{group{budget.ID, pods.Ready(obj)}, beatOf(now), pod.ID}
		d.parked.Add(l.spot)
	}
	if d.leavers.Set(pod.ID, l); l.spot.group != was.spot.group {
		d.unpark(d.parked.next(was.spot.group, now)...)
	}
	if err != nil && l.refusal != was.refusal {
		o.Note = refused.Text(l.refusal)
		d.env.Server.Record(pod.Ref, o)
	}
	return wake
}

// explain prefers the cause of a refusal, which names the budget, to its message.
func explain(err error) string {
	if cause, ok := apierrors.StatusCause(err, policyv1.DisruptionBudgetCause); ok {
		return cause.Message
	} else if err != nil {
		return err.Error()
	}
	return ""
}
