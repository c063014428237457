// Package autoscaler scales what a HorizontalPodAutoscaler targets, as Kubernetes
// 1.34 does with its default flags. It also holds the loads that drive it.
//
// An autoscaler has a pass every 15 seconds, counted from its creation. A pass sees
// the cluster as it was when that instant began, much as the real controller sees
// its caches, and passes of one instant run in order of creation. A pass that could
// change nothing is skipped, which leaves the history exactly as it would have been.
//
// One that came from a dump keeps its target's size until one of its metrics is given a value.
//
// A warning is recorded when it first appears, where Kubernetes repeats it at every
// pass. Scaling to zero and a tolerance of one's own are alpha, and not modelled.
package autoscaler

import (
	"maps"
	"time"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/internal/traffic/matcher"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
	"github.com/kubetick/kubetick/store"
)

// Loop watches every kind, since a custom resource can be scaled and any object can have a metric.
var Loop = controllers.Definition{Name: handle.AutoscalerName, Actor: "horizontal-pod-autoscaler", New: func(env *controllers.Env) controllers.Loop {
	return &Autoscaler{env: env}
}}

const period = 15 * time.Second

// agendaKey is the one key of all passes. The runner orders timers by when they were
// set, which skipping would change, so the loop orders its passes itself.
const agendaKey = store.ID(1)

// Autoscaler is the loop that [Loop] makes.
type Autoscaler struct {
	env    *controllers.Env
	loads  metrics.Loads
	states cow.Table[store.ID, state]
	agenda cow.Set[appointment]
	first  int64 // The time of the agenda's first pass, or 0.
	before past

	bearers   cow.Table[store.ID, bearer]
	followers []func(workload store.ID)

	// What wakes an autoscaler: the pods that it selects, the objects and metrics that its
	// spec names, and the workloads and other autoscalers that its census met.
	selectors matcher.Matcher
	naming    cow.Groups[string, store.ID]
	relying   cow.Groups[store.ID, store.ID]
}

type state struct {
	history
	created  time.Time
	due      int64 // The time of its next pass, or 0 while it rests.
	touched  time.Time
	selector string
	census   *census
	scale    *autoscalingv1.Scale // Of the target as last seen, since spelling its selector is a third of a pass.
	warnings []warning            // Those of its last pass.
}

type appointment struct {
	at int64
	id store.ID
}

func (a appointment) Less(other appointment) bool {
	return a.at < other.at || a.at == other.at && a.id < other.id
}

// Fork implements [controllers.Loop].
func (a *Autoscaler) Fork(env *controllers.Env) controllers.Loop {
	return &Autoscaler{
		env: env, loads: a.loads.Clone(), states: a.states.Clone(), agenda: a.agenda.Clone(), first: a.first, before: a.before.clone(),
		selectors: a.selectors.Clone(), naming: a.naming.Clone(), relying: a.relying.Clone(), bearers: a.bearers.Clone(),
	}
}

// NameOf implements [controllers.Namer].
func (a *Autoscaler) NameOf(key store.ID) string {
	if key != agendaKey {
		if entry, ok := a.env.Store().Get(key); ok {
			return "the memory of " + a.env.Server.KindIn(entry.Collection).Qualified() + " " + entry.Namespace + "/" + entry.Name
		}
		return "a deleted object"
	}
	next, _ := a.agenda.Min()
	if entry, ok := a.env.Store().Get(next.id); ok && a.passesDue() {
		return api.HorizontalPodAutoscalers.Qualified() + " " + entry.Namespace + "/" + entry.Name
	}
	return "the time of its next pass"
}

// Loads returns the loads, for reading.
func (a *Autoscaler) Loads() *metrics.Loads { return &a.loads }

// SetLoad gives a workload a curve.
func (a *Autoscaler) SetLoad(kind *api.Kind, entry store.Entry, load metrics.Load) error {
	a.keepLoads()
	if err := a.loads.SetLoad(kind, entry, load); err != nil {
		return err
	}
	a.touchBearers(entry.Ref)
	a.loadChanged(entry.ID)
	return nil
}

// FollowLoads implements [handle.Autoscaler].
func (a *Autoscaler) FollowLoads(follower func(workload store.ID)) {
	a.followers = append(a.followers, follower)
}

func (a *Autoscaler) loadChanged(workload store.ID) {
	a.recountMemory(workload)
	for _, follower := range a.followers {
		follower(workload)
	}
}

// SetSeries sets an object's or an external metric.
func (a *Autoscaler) SetSeries(key string, series metrics.Series) {
	a.keepLoads()
	a.loads.SetSeries(key, series)
	a.touchNaming(key)
}

// Observe implements [controllers.Loop].
func (a *Autoscaler) Observe(change *api.Change) {
	if change.Kind != api.Pods {
		a.observeOther(change)
		return
	}
	if change.Deleted() && a.loads.HasSeries() {
		a.observeOther(change)
	}
	old, pod := workload.Versions(change)
	if !a.loads.Empty() {
		a.countMemory(old, -1)
		a.countMemory(pod, 1)
	}
	if a.states.Len() == 0 {
		return
	}
	if a.passesDue() {
		a.before.keep(change)
	}
	if old != nil && (pod == nil || !equal.Labels(old.Labels, pod.Labels)) {
		a.touchOver(old)
	}
	if pod != nil {
		a.touchOver(pod)
	}
}

func (a *Autoscaler) observeOther(change *api.Change) {
	if change.Kind == api.HorizontalPodAutoscalers && !a.env.Reconciling(agendaKey) {
		a.observeAutoscaler(change)
	}
	if change.Kind == api.CustomResourceDefinitions {
		for id := range maps.Collect(a.states.All()) { // In any order, since the agenda has its own.
			a.states.Edit(id).scale = nil
			a.touch(id)
		}
	}
	if !metrics.IsWorkload(change.Kind) && !change.Deleted() {
		return
	}
	if change.Kind.HasScale && a.passesDue() {
		a.before.keep(change)
	}
	a.keepLoads()
	if a.loads.Observe(change) {
		a.touchBearers(change.Ref)
		a.loadChanged(change.ID)
	} else if b, bears := a.bearers.Get(change.ID); bears && !b.filled { // Its replicas may have changed.
		a.env.Enqueue(change.ID)
	}
	if a.states.Len() > 0 {
		a.touchNaming(metrics.ObjectKey(change.Namespace, change.Kind.Kind, change.Name))
	}
}

func (a *Autoscaler) observeAutoscaler(change *api.Change) {
	id := change.ID
	for _, key := range namedBy(change.Old) {
		a.naming.Delete(key, id)
	}
	if change.Deleted() {
		a.schedule(id, time.Time{})
		a.setCensus(id, nil)
		a.states.Delete(id)
		a.before.departed.Set(id, change.Ref)
		a.env.Enqueue(agendaKey)
		return
	}
	for _, key := range namedBy(change.Object) {
		a.naming.Add(key, id)
	}
	if change.Old == nil {
		a.states.Set(id, state{created: a.env.Now()})
	}
	a.touch(id)
}

// namedBy returns the keys of an autoscaler's target and of its object and external metrics.
func namedBy(obj store.Object) []string {
	hpa, ok := obj.(*autoscalingv2.HorizontalPodAutoscaler)
	if !ok {
		return nil
	}
	keys := []string{metrics.ObjectKey(hpa.Namespace, hpa.Spec.ScaleTargetRef.Kind, hpa.Spec.ScaleTargetRef.Name)}
	for i := range hpa.Spec.Metrics {
		if key := seriesKey(hpa.Namespace, &hpa.Spec.Metrics[i]); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

func (a *Autoscaler) touchNaming(key string) {
	for id := range a.naming.Members(key) {
		a.touch(id)
	}
}

// touchOver touches the autoscalers that select a pod, or whose pods share a load with it.
func (a *Autoscaler) touchOver(pod *corev1.Pod) {
	a.touchAll(a.selectors.Matching(pod.Namespace, pod.Labels))
	for _, bearer := range a.loads.Selecting(pod) {
		a.touchRelying(bearer)
	}
}

// touchBearers touches the autoscalers whose pods bore a workload's load, or now do.
func (a *Autoscaler) touchBearers(ref *store.Ref) {
	a.touchRelying(ref.ID)
	if selects, ok := a.loads.Selector(ref.ID); ok && a.selectors.Len() > 0 {
		for pod := range metrics.PodsIn(a.env.Store())(ref.Namespace, selects) {
			a.touchAll(a.selectors.Matching(ref.Namespace, pod.Object.GetLabels()))
		}
	}
}

func (a *Autoscaler) touchRelying(on store.ID) {
	for id := range a.relying.Members(on) {
		a.touch(id)
	}
}

func (a *Autoscaler) touchAll(ids []store.ID) {
	for _, id := range ids {
		a.touch(id)
	}
}

// touch notes a change to what an autoscaler reads, which its first pass after this instant will see.
func (a *Autoscaler) touch(id store.ID) {
	if _, exists := a.states.Get(id); exists {
		now := a.env.Now()
		a.states.Edit(id).touched = now
		a.wakeBy(id, now.Add(1))
	}
}
