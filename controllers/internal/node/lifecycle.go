// Package node holds the loops that look after nodes and the pods on them: the
// node lifecycle controller, taint eviction, pod garbage collection and drains.
//
// There are no heartbeats. A node is silent while it has the annotation
// kubetick.io/down, and every deadline is worked out from the moment that it got
// it: Unknown after [GracePeriod], and a NoExecute taint 5 s later or when its
// zone's rate allows. Each of a real cluster's deadlines varies by several
// seconds with the phase of its heartbeats.
//
// No loop here files pods by node until a node is in trouble. Node leases and
// the RegisteredNode and RemovingNode events are not modelled.
package node

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/nodes"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

const (
	// GracePeriod is how long a node may be silent before its conditions turn Unknown.
	GracePeriod = 50 * time.Second
	// startupGrace takes its place for a node that has never posted a status.
	startupGrace = time.Minute
	// monitorPeriod lies between the pass that finds a node unwell and the one that may evict from it.
	monitorPeriod = 5 * time.Second
)

// ownKey is the key of work that is about no one object. The first object is a namespace, so no node or pod has it.
const ownKey store.ID = 1

var (
	notReady = &journal.Reason{
		Name: "NodeNotReady", Event: corev1.EventTypeNormal, Message: "Node {name} status is now: NodeNotReady", Why: "its kubelet has been silent for {0}s",
	}
	unknown    = &journal.Reason{Name: "NodeStatusUnknown", Message: "Set the conditions of node {name} to Unknown", Why: "its kubelet has been silent for {0}s"}
	podUnready = &journal.Reason{Name: "NodeNotReady", Event: corev1.EventTypeWarning, PlainText: true, Message: "Node is not ready", Why: "{text} is silent"}
	retainted  = &journal.Reason{
		Name: "TaintByCondition", PlainText: true,
		Message: "Changed the taints of node {name}: {text}", Why: "they follow its conditions and its cordon",
	}
)

// LifecycleLoop turns a silent node Unknown, and taints nodes by their conditions.
var LifecycleLoop = controllers.Definition{
	Name: "node-lifecycle", Actor: "node-controller", Watches: []*api.Kind{api.Nodes},
	New: func(env *controllers.Env) controllers.Loop { return &lifecycle{env: env} },
}

type lifecycle struct {
	env         *controllers.Env
	silentSince cow.Table[store.ID, time.Time]
	zones       zones
}

func (l *lifecycle) Fork(env *controllers.Env) controllers.Loop {
	return &lifecycle{env, l.silentSince.Clone(), l.zones.clone()}
}

func (l *lifecycle) NameOf(key store.ID) string {
	if key == ownKey {
		return "the zones"
	}
	if entry, ok := l.env.Store().Get(key); ok {
		return "node " + entry.Name
	}
	return "a deleted node"
}

// versions returns a node before and after a change. Either is nil where it did not exist.
func versions(change *api.Change) (old, node *corev1.Node) {
	old, _ = change.Old.(*corev1.Node)
	if !change.Deleted() {
		node = change.Object.(*corev1.Node)
	}
	return old, node
}

func (l *lifecycle) Observe(change *api.Change) {
	old, node := versions(change)
	if l.zones.follow(change.ID, old, node, l.env.Now()) {
		l.env.Enqueue(ownKey)
	}
	_, wasSilent := l.silentSince.Get(change.ID)
	silent := node != nil && behavior.IsDown(node)
	if !silent {
		l.silentSince.Delete(change.ID)
	} else if !wasSilent {
		l.silentSince.Set(change.ID, l.env.Now())
	}
	if node != nil && (silent || wasSilent || l.tidied(node) != nil) {
		l.env.Enqueue(change.ID)
	}
}

func (l *lifecycle) Reconcile(id store.ID) (wake time.Time, err error) {
	if id == ownKey {
		return l.pace()
	}
	node, ok := controllers.Get[*corev1.Node](l.env, id)
	if !ok {
		return wake, nil
	}
	if since, silent := l.silentSince.Get(id); silent {
		due := since.Add(GracePeriod)
		if readiness(node) == "" {
			due = since.Add(startupGrace)
		}
		if due.After(l.env.Now()) {
			wake = due
		} else if node, err = l.giveUp(id, node, l.env.Now().Sub(since)); err != nil {
			return wake, err
		}
	}
	if next := l.tidied(node); next != nil {
		var note journal.Note
		if changes := describeChanges(node.Spec.Taints, next.Spec.Taints); changes != "" {
			note = retainted.Text(changes)
		}
		_, err = l.env.Update(id, next, note)
	}
	return wake, err
}

// readiness returns the status of a node's Ready condition, which is empty if it has none.
func readiness(node *corev1.Node) corev1.ConditionStatus { return statusOf(node, corev1.NodeReady) }

func statusOf(node *corev1.Node, kind corev1.NodeConditionType) corev1.ConditionStatus {
	for i := range node.Status.Conditions {
		if c := &node.Status.Conditions[i]; c.Type == kind {
			return c.Status
		}
	}
	return ""
}

var kubeletConditions = []corev1.NodeConditionType{corev1.NodeReady, corev1.NodeMemoryPressure, corev1.NodeDiskPressure, corev1.NodePIDPressure}

// giveUp turns a silent node's conditions Unknown and, if it was ready, its pods unready.
func (l *lifecycle) giveUp(id store.ID, node *corev1.Node, silence time.Duration) (*corev1.Node, error) {
	conditions := slices.Clone(node.Status.Conditions)
	for _, kind := range kubeletConditions {
		c := corev1.NodeCondition{
			Type: kind, Status: corev1.ConditionUnknown, LastHeartbeatTime: node.CreationTimestamp, LastTransitionTime: l.env.Stamp(),
			Reason: "NodeStatusNeverUpdated", Message: "Kubelet never posted node status.",
		}
		if at := slices.IndexFunc(conditions, func(old corev1.NodeCondition) bool { return old.Type == kind }); at < 0 {
			conditions = append(conditions, c)
		} else if conditions[at].Status != c.Status {
			c.LastHeartbeatTime, c.Reason, c.Message = conditions[at].LastHeartbeatTime, "NodeStatusUnknown", "Kubelet stopped posting node status."
			conditions[at] = c
		}
	}
	if slices.Equal(conditions, node.Status.Conditions) {
		return node, nil
	}
	next, reason, wasReady := *node, unknown, readiness(node) == corev1.ConditionTrue
	if next.Status.Conditions = conditions; wasReady {
		reason = notReady
	}
	if _, err := l.env.UpdateStatus(id, &next, reason.Note(int32(silence.Seconds()))); err != nil || !wasReady {
		return &next, err
	}
	return &next, l.markPodsUnready(node.Name, l.env.Server.Journal().Latest(id))
}

func (l *lifecycle) markPodsUnready(node string, cause *journal.Record) error {
	for _, entry := range podsOn(l.env.Store(), node) {
		old := entry.Object.(*corev1.Pod)
		ready := pods.Condition(old, corev1.PodReady)
		if ready == nil || ready.Status == corev1.ConditionFalse {
			continue
		}
		pod, unready, o := *old, *ready, about(l.env, entry, podUnready.Text(node))
		unready.Status, o.Subresource, o.Cause = corev1.ConditionFalse, "status", cause
		pod.Status.Conditions = pods.WithCondition(old.Status.Conditions, unready, l.env.Stamp())
		if _, err := l.env.Server.Update(entry.ID, &pod, o); err != nil {
			return err
		}
	}
	return nil
}

// podsOn returns the pods on a node, oldest first. Every later write to a pod pays for the index.
func podsOn(s *store.Store, node string) []store.Entry {
	if s.Count(api.Pods.Collection) == 0 {
		return nil
	}
	return slices.Collect(s.Select(store.Query{Collection: api.Pods.Collection, Index: pods.ByNode, Key: node}))
}

// about returns the options of a write on behalf of another object than the one that is being reconciled.
func about(env *controllers.Env, entry store.Entry, note journal.Note) api.Options {
	o := env.Options(note)
	o.Subject = entry.Ref
	return o
}

// tidied returns a copy of a node with the taints and labels that it should have, or nil if it has them.
func (l *lifecycle) tidied(node *corev1.Node) *corev1.Node {
	taints, retaint := taintsByCondition(node, l.zones.halted, l.env.Stamp())
	labels, relabel := nodes.WithBetaLabels(node.Labels)
	if !retaint && !relabel {
		return nil
	}
	next := *node
	next.Labels, next.Spec.Taints = labels, taints
	return &next
}
