// Package disruption is the loop that keeps each PodDisruptionBudget's status,
// which evictions spend.
//
// A budget with maxUnavailable, or with a percentage, expects as many pods as
// their controllers' scale subresources ask for; a Deployment stands in for its
// ReplicaSets. As in Kubernetes, those are read when the budget or one of its pods
// changes. Unlike there, a change to a pod updates every budget that selects it.
package disruption

import (
	"cmp"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// deletionTimeout is how long a pod whose eviction was granted counts as disrupted without being deleted.
const deletionTimeout = 2 * time.Minute

var (
	noPods    = &journal.Reason{Name: "NoPods", Event: corev1.EventTypeNormal, Message: "No matching pods found"}
	unmanaged = &journal.Reason{
		Name: "UnmanagedPods", Event: corev1.EventTypeWarning, PlainText: true,
		Message: "Pods selected by this PodDisruptionBudget (selector: {text}) were found to be unmanaged. As a result, the status of the PDB cannot be calculated correctly, " +
			`which may result in undefined behavior. To account for these pods please set ".spec.minAvailable" field of the PDB to an integer value.`,
	}
	uncountable = &journal.Reason{
		Name: "CalculateExpectedPodCountFailed", Event: corev1.EventTypeWarning, Message: "Failed to calculate the number of expected pods: {text}",
	}
	notDeleted = &journal.Reason{
		Name: "NotDeleted", Event: corev1.EventTypeWarning, PlainText: true,
		Message: "Pod was expected by PDB {text} to be deleted but it wasn't",
	}
	allowance = &journal.Reason{Name: "DisruptionsAllowed", Message: "Budget {name} allows {0} disruptions", Why: "{1} of {2} pods are healthy, and it needs {3}"}
)

// Loop is the disruption controller.
var Loop = controllers.Definition{
	Name: "disruption", Actor: "controllermanager", Watches: []*api.Kind{api.Pods, api.PodDisruptionBudgets},
	New: func(env *controllers.Env) controllers.Loop { return &loop{env: env} },
}

type loop struct {
	env *controllers.Env
	// selectors holds the budgets whose pods have been counted.
	selectors selector.Reverse[store.ID]
	tallies   cow.Table[store.ID, tally]
	shares    cow.Set[share]
}

type tally struct {
	pods, healthy, unmanaged int32
	// warned is the warning that was given last, so that it is given once.
	warned string
}

// A share counts the pods of one controller in one budget. The owner is zero for a UID that no object ever had.
type share struct {
	budget, owner store.ID
	pods          int32
}

func (s share) Less(other share) bool {
	return cmp.Or(cmp.Compare(s.budget, other.budget), cmp.Compare(s.owner, other.owner)) < 0
}

// A member is all that a budget counts of a pod.
type member struct {
	healthy, deleting, managed bool
	owner                      store.ID
}

func memberOf(pod *corev1.Pod, owner store.ID) member {
	deleting := pod.DeletionTimestamp != nil
	return member{!deleting && pods.Ready(pod), deleting, owner != 0 || metav1.GetControllerOfNoCopy(pod) != nil, owner}
}

func (l *loop) Fork(env *controllers.Env) controllers.Loop {
	return &loop{env, l.selectors.Clone(), l.tallies.Clone(), l.shares.Clone()}
}

func (l *loop) Observe(change *api.Change) {
	if change.Kind == api.PodDisruptionBudgets {
		l.observeBudget(change)
	} else if l.selectors.Len() > 0 {
		l.observePod(change)
	}
}

func (l *loop) observeBudget(change *api.Change) {
	old, _ := change.Old.(*policyv1.PodDisruptionBudget)
	if budget := change.Object.(*policyv1.PodDisruptionBudget); change.Deleted() || old != nil && old.Generation != budget.Generation {
		l.selectors.Delete(change.ID)
		l.tallies.Delete(change.ID)
		for _, s := range l.sharesOf(change.ID) {
			l.shares.Delete(s)
		}
	}
	if !change.Deleted() {
		l.env.Enqueue(change.ID)
	}
}

func (l *loop) observePod(change *api.Change) {
	old, pod := workload.Versions(change)
	if old != nil && pod != nil && memberOf(old, change.OldController) == memberOf(pod, change.Controller) && equal.Labels(old.Labels, pod.Labels) {
		return
	}
	var budgets []store.ID
	if pod != nil {
		budgets = l.selectors.Matching(pod.Namespace, pod.Labels)
		l.count(budgets, memberOf(pod, change.Controller), 1)
	}
	if old != nil {
		if pod == nil || !equal.Labels(old.Labels, pod.Labels) {
			budgets = l.selectors.Matching(old.Namespace, old.Labels)
		}
		l.count(budgets, memberOf(old, change.OldController), -1)
	}
}

func (l *loop) count(budgets []store.ID, m member, n int32) {
	for _, budget := range budgets {
		l.env.Enqueue(budget)
		t := l.tallies.Edit(budget)
		if t.pods += n; m.healthy {
			t.healthy += n
		}
		if !m.managed {
			t.unmanaged += n
			continue
		}
		s := share{budget: budget, owner: m.owner}
		was, _ := l.shares.Get(s)
		if s.pods = was.pods + n; s.pods == 0 {
			l.shares.Delete(s)
		} else {
			l.shares.Add(s)
		}
	}
}

func (l *loop) sharesOf(budget store.ID) (shares []share) {
	for s := range l.shares.From(share{budget: budget}) {
		if s.budget != budget {
			break
		}
		shares = append(shares, s)
	}
	return shares
}

func podsOf(budget *policyv1.PodDisruptionBudget) store.Query {
	return store.Query{Collection: api.Pods.Collection, Namespace: budget.Namespace, Labels: selector.FromLabelSelector(budget.Spec.Selector)}
}

// countOnce counts the pods of a budget that is new or has changed.
func (l *loop) countOnce(id store.ID, budget *policyv1.PodDisruptionBudget) {
	if _, counted := l.selectors.Get(id); counted {
		return
	}
	q := podsOf(budget)
	l.selectors.Set(id, budget.Namespace, q.Labels)
	for pod := range l.env.Store().Select(q) {
		l.count([]store.ID{id}, memberOf(pod.Object.(*corev1.Pod), pod.Controller), 1)
	}
}

func (l *loop) Reconcile(id store.ID) (wake time.Time, err error) {
	old, ok := controllers.Get[*policyv1.PodDisruptionBudget](l.env, id)
	if !ok {
		return wake, nil
	}
	l.countOnce(id, old)
	budget := *old
	status := &budget.Status
	expected, desired, failure := l.expectations(id, old)
	l.warn(id, old, failure)
	if status.DisruptionsAllowed = 0; failure == nil {
		status.ObservedGeneration, status.ExpectedPods, status.DesiredHealthy = old.Generation, expected, desired
		status.CurrentHealthy = l.tallies.At(id).healthy
		if wake = l.discountDisrupted(id, &budget); expected > 0 {
			status.DisruptionsAllowed = max(status.CurrentHealthy-desired, 0)
		}
	}
	l.env.Server.SetDisruptionAllowed(status, failure)
	var note journal.Note
	if (status.DisruptionsAllowed == 0) != (old.Status.DisruptionsAllowed == 0) {
		note = allowance.Note(status.DisruptionsAllowed, status.CurrentHealthy, status.ExpectedPods, status.DesiredHealthy)
	}
	_, err = l.env.UpdateStatus(id, &budget, note)
	return wake, err
}

// warn gives the Event for a budget that cannot do its job, when that becomes so.
func (l *loop) warn(id store.ID, budget *policyv1.PodDisruptionBudget, failure error) {
	var note journal.Note
	t := l.tallies.Edit(id)
	switch {
	case failure != nil:
		note = uncountable.Text(failure.Error())
	case t.pods == 0:
		note = noPods.Note()
	case t.unmanaged > 0 && needsScale(&budget.Spec):
		note = unmanaged.Text(budget.Spec.Selector.String())
	default:
		t.warned = ""
		return
	}
	if t.warned != note.Reason.Name {
		t.warned = note.Reason.Name
		l.env.Record(note)
	}
}

// discountDisrupted keeps in disruptedPods, and does not count as healthy, the
// pods that were granted an eviction and are not yet being deleted. It returns when the first runs out of time.
func (l *loop) discountDisrupted(id store.ID, budget *policyv1.PodDisruptionBudget) (wake time.Time) {
	granted, kept := budget.Status.DisruptedPods, map[string]metav1.Time{}
	if len(granted) == 0 {
		return wake
	}
	labels, _ := l.selectors.Get(id)
	for _, name := range slices.Sorted(maps.Keys(granted)) {
		entry, _ := l.env.Store().Find(api.Pods.Collection, budget.Namespace, name)
		pod, ok := entry.Object.(*corev1.Pod)
		switch due := granted[name].Add(deletionTimeout); {
		case !ok || pod.DeletionTimestamp != nil || !labels.Matches(pod.Labels):
		case due.After(l.env.Now()):
			if kept[name], wake = granted[name], controllers.Earliest(wake, due); pods.Ready(pod) {
				budget.Status.CurrentHealthy--
			}
		default:
			o := l.env.Options(notDeleted.Text(budget.Namespace + "/" + budget.Name))
			o.Subject = entry.Ref
			l.env.Server.Record(entry.Ref, o)
		}
	}
	if budget.Status.DisruptedPods = kept; len(kept) == 0 {
		budget.Status.DisruptedPods = nil
	}
	return wake
}
