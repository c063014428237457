package node

import (
	"errors"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

const (
	// MaxFinishedPods is how many succeeded or failed pods a cluster keeps.
	MaxFinishedPods = 12_500
	sweepPeriod     = 20 * time.Second
	// quarantine lies between the sweep that misses a node and the one that removes its pods.
	quarantine = 40 * time.Second
)

func collected(why string) *journal.Reason {
	return &journal.Reason{Name: "PodGC", Meaning: meaning.Deletes, PlainText: true, Message: "Removed pod {name}", Why: why}
}

var (
	orphaned     = collected("its node {text} does not exist")
	outOfService = collected("it is terminating on {text}, which is not ready and is tainted as out of service")
	neverBound   = collected("it is terminating and has no node")
	surplus      = collected("{0} pods have finished, and a cluster keeps {1}")
)

// PodGCLoop removes the pods that no kubelet will. It sweeps on a grid of 20 s, when there is something to find.
var PodGCLoop = controllers.Definition{
	Name: "pod-gc", Actor: "pod-garbage-collector", Watches: []*api.Kind{api.Pods, api.Nodes},
	New: func(env *controllers.Env) controllers.Loop { return &collector{env: env} },
}

type collector struct {
	env *controllers.Env
	// nodes holds every node, and whether it is out of service.
	nodes cow.Hash[string, bool]
	// missing holds the nodes that pods name and that do not exist.
	missing cow.Map[string, absence]
	// stuck holds terminating pods that have no node, or one that is out of service.
	stuck idSet
	// The finished pods. Those that a kubelet evicted go first.
	evicted, finished idSet
	sweepAt           time.Time
}

// An absence lasts until the end of a node's quarantine. One sweep serves many, so each keeps its own cause.
type absence struct {
	until time.Time
	cause *journal.Record
}

type idSet = cow.Table[store.ID, struct{}]

func (c *collector) Fork(env *controllers.Env) controllers.Loop {
	return &collector{env, c.nodes.Clone(), c.missing.Clone(), c.stuck.Clone(), c.evicted.Clone(), c.finished.Clone(), c.sweepAt}
}

func (c *collector) NameOf(store.ID) string { return "the pods" }

// sweepAfter asks for a sweep, a delay after the next one on the grid, and returns its time.
func (c *collector) sweepAfter(delay time.Duration) time.Time {
	at := c.env.Now().Truncate(sweepPeriod).Add(sweepPeriod + delay)
	if c.sweepAt.IsZero() || at.Before(c.sweepAt) {
		c.sweepAt = at
		c.env.Enqueue(ownKey)
	}
	return at
}

func (c *collector) Observe(change *api.Change) {
	if change.Kind == api.Nodes {
		c.observeNode(change)
		return
	}
	old, pod := workload.Versions(change)
	if old != nil && pods.Finished(old) {
		c.evicted.Delete(change.ID)
		c.finished.Delete(change.ID)
	}
	if pod == nil {
		c.stuck.Delete(change.ID)
		return
	}
	if pods.Finished(pod) {
		c.keep(change.ID, pod)
	}
	if node := pod.Spec.NodeName; node != "" && (old == nil || old.Spec.NodeName == "") {
		if _, exists := c.nodes.Get(node); !exists {
			c.miss(node)
		}
	}
	if pod.DeletionTimestamp != nil && (old == nil || old.DeletionTimestamp == nil) {
		c.suspect(change.ID, pod)
	}
}

func (c *collector) keep(id store.ID, pod *corev1.Pod) {
	if pod.Status.Phase == corev1.PodFailed && pod.Status.Reason == "Evicted" {
		c.evicted.Edit(id)
	} else {
		c.finished.Edit(id)
	}
	if c.evicted.Len()+c.finished.Len() > MaxFinishedPods {
		c.sweepAfter(0)
	}
}

func (c *collector) miss(node string) {
	if _, known := c.missing.Get(node); !known {
		c.missing.Set(node, absence{c.sweepAfter(quarantine), c.env.Cause()})
	}
}

func (c *collector) isStuck(pod *corev1.Pod) bool {
	out, _ := c.nodes.Get(pod.Spec.NodeName)
	return pod.DeletionTimestamp != nil && (out || pod.Spec.NodeName == "")
}

func (c *collector) suspect(id store.ID, pod *corev1.Pod) {
	if c.isStuck(pod) {
		c.stuck.Edit(id)
		c.sweepAfter(0)
	}
}

func (c *collector) observeNode(change *api.Change) {
	_, node := versions(change)
	if node == nil {
		if c.nodes.Delete(change.Name); len(podsOn(c.env.Store(), change.Name)) > 0 {
			c.miss(change.Name)
		}
		return
	}
	out := readiness(node) != corev1.ConditionTrue &&
		slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == corev1.TaintNodeOutOfService })
	if was, known := c.nodes.Get(node.Name); known && was == out {
		return
	}
	c.nodes.Set(node.Name, out)
	if c.missing.Delete(node.Name); out {
		for _, pod := range podsOn(c.env.Store(), node.Name) {
			c.suspect(pod.ID, pod.Object.(*corev1.Pod))
		}
	}
}

func (c *collector) Reconcile(store.ID) (wake time.Time, err error) {
	if c.sweepAt.After(c.env.Now()) {
		return c.sweepAt, nil
	}
	c.sweepAt = time.Time{}
	err = errors.Join(c.removeSurplus(), c.removeStuck(), c.removeOrphans())
	return c.sweepAt, err
}

func (c *collector) removeSurplus() (err error) {
	total := c.evicted.Len() + c.finished.Len()
	var oldest []store.ID
	for _, set := range []*idSet{&c.evicted, &c.finished} {
		for id := range set.All() {
			if len(oldest) >= total-MaxFinishedPods {
				break
			}
			oldest = append(oldest, id)
		}
	}
	for _, id := range oldest {
		entry, _ := c.env.Store().Get(id)
		err = errors.Join(err, c.remove(entry, surplus.Note(int32(total), MaxFinishedPods), c.env.Cause()))
	}
	return err
}

func (c *collector) removeStuck() (err error) {
	stuck := c.stuck
	c.stuck = idSet{}
	for id := range stuck.All() {
		entry, _ := c.env.Store().Get(id)
		if pod, ok := entry.Object.(*corev1.Pod); ok && c.isStuck(pod) {
			note, grounds := neverBound.Note(), id
			if node, bound := c.env.Store().Find(api.Nodes.Collection, "", pod.Spec.NodeName); bound {
				grounds = node.ID
			}
			if pod.Spec.NodeName != "" {
				note = outOfService.Text(pod.Spec.NodeName)
			}
			err = errors.Join(err, c.remove(entry, note, c.env.Server.Journal().Latest(grounds)))
		}
	}
	return err
}

func (c *collector) removeOrphans() (err error) {
	missing := maps.Collect(c.missing.All())
	for _, node := range slices.Sorted(maps.Keys(missing)) {
		if due := missing[node].until; due.After(c.env.Now()) {
			c.sweepAt = controllers.Earliest(c.sweepAt, due)
			continue
		}
		c.missing.Delete(node)
		for _, pod := range podsOn(c.env.Store(), node) {
			err = errors.Join(err, c.remove(pod, orphaned.Text(node), missing[node].cause))
		}
	}
	return err
}

// remove fails a pod that has not finished, so that its Job can count it, and deletes it without grace.
func (c *collector) remove(entry store.Entry, note journal.Note, cause *journal.Record) error {
	o := about(c.env, entry, note)
	o.Cause = cause
	if old := entry.Object.(*corev1.Pod); !pods.Finished(old) {
		pod, status := *old, o
		status.Note, status.Subresource = journal.Note{}, "status"
		pod.Status.Phase, pod.Status.ObservedGeneration = corev1.PodFailed, pod.Generation
		if note.Reason == orphaned {
			pod.Status.Conditions = pods.WithCondition(old.Status.Conditions, corev1.PodCondition{
				Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, ObservedGeneration: pod.Generation,
				Reason: "DeletionByPodGC", Message: "PodGC: node no longer exists",
			}, c.env.Stamp())
		}
		if _, err := c.env.Server.Update(entry.ID, &pod, status); err != nil {
			return err
		}
	}
	_, _, err := c.env.Server.Delete(entry.ID, metav1.DeleteOptions{GracePeriodSeconds: ptr.To[int64](0)}, o)
	return err
}
