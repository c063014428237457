package kubetick

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers/node"
	"github.com/kubetick/kubetick/internal/behavior"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

var (
	cordoned   = &journal.Reason{Name: "Cordon", Message: "Cordoned node {name}"}
	uncordoned = &journal.Reason{Name: "Uncordon", Message: "Uncordoned node {name}"}
	tainted    = &journal.Reason{Name: "Taint", Message: "Tainted node {name}: {text}"}
	silenced   = &journal.Reason{Name: "FailNode", Message: "Node {name} fell silent"}
	recovered  = &journal.Reason{Name: "RecoverNode", Message: "Node {name} came back"}
)

// InZone returns the label selector of a zone's nodes, for [Cluster.FailNodes] and the other node verbs.
func InZone(zone string) string { return corev1.LabelTopologyZone + "=" + zone }

// pick returns, in name order, what a name, a "kind/name" or a label selector
// stands for. Only a selector has an operator in it. The cluster must be locked.
func (c *Cluster) pick(kind *api.Kind, which string) ([]store.Entry, error) {
	if !strings.ContainsAny(which, "=!(<>") {
		if word, name, ok := strings.Cut(which, "/"); ok {
			if named, _ := c.server.KindNamed(word); named != kind {
				return nil, apierrors.NewBadRequest(fmt.Sprintf("%q is neither a %s nor a label selector such as KEY=VALUE", which, kind.Singular))
			}
			which = name
		}
		entry, err := c.server.Get(kind, c.namespace, which)
		return []store.Entry{entry}, err
	}
	labels, err := selector.Parse(which)
	if err != nil {
		return nil, badSelector(which, err)
	}
	entries, err := c.server.List(kind, api.Filter{Namespace: c.namespace, Labels: labels})
	if err == nil && len(entries) == 0 {
		missing := apierrors.NewNotFound(kind.GroupResource(), which)
		missing.ErrStatus.Message = fmt.Sprintf("no %s matches the selector %q", kind.Singular, which)
		return nil, missing
	}
	return entries, err
}

// writeEach makes one write for each entry, or none if any fails. The cluster must be locked.
func (c *Cluster) writeEach(entries []store.Entry, write func(store.Entry) error) error {
	if len(entries) == 1 {
		return write(entries[0])
	}
	return c.server.Atomically(func() error {
		for _, entry := range entries {
			if err := write(entry); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c *Cluster) writePicked(kind *api.Kind, which string, write func(store.Entry) error) error {
	return c.locked(func() error {
		entries, err := c.pick(kind, which)
		if err != nil {
			return err
		}
		return c.writeEach(entries, write)
	})
}

// editNode returns a write that lets a function replace fields of a shallow copy of a node.
func (c *Cluster) editNode(note journal.Note, edit func(*corev1.Node) error) func(store.Entry) error {
	return func(entry store.Entry) error {
		next, o := *entry.Object.(*corev1.Node), c.WriteOptions()
		if err := edit(&next); err != nil {
			return err
		}
		o.Note = note
		_, err := c.server.Update(entry.ID, &next, o)
		return err
	}
}

func (c *Cluster) cordon(note journal.Note, unschedulable bool) func(store.Entry) error {
	return c.editNode(note, func(n *corev1.Node) error {
		n.Spec.Unschedulable = unschedulable
		return nil
	})
}

// Cordon bars new pods from nodes, and moves none.
//
// Like every node verb it takes a name, as "node-1" or "node/node-1", or a label
// selector, as "disk=ssd" or InZone("a"). One that picks no node is a NotFound
// error, and a verb that fails for one node changes none.
func (c *Cluster) Cordon(nodes string) error {
	return c.writePicked(api.Nodes, nodes, c.cordon(cordoned.Note(), true))
}

// Uncordon undoes [Cluster.Cordon], and ends the nodes' drain.
func (c *Cluster) Uncordon(nodes string) error {
	return c.writePicked(api.Nodes, nodes, c.cordon(uncordoned.Note(), false))
}

// RemoveNodes deletes nodes, without draining them. Their pods are removed 40 to 60 seconds later.
func (c *Cluster) RemoveNodes(nodes string) error {
	return c.writePicked(api.Nodes, nodes, func(entry store.Entry) error {
		_, _, err := c.server.Delete(entry.ID, metav1.DeleteOptions{}, c.WriteOptions())
		return err
	})
}

// FailNodes silences nodes' kubelets. The cluster notices after 50 seconds, and
// evicts most pods five minutes after that.
func (c *Cluster) FailNodes(nodes string) error {
	return c.annotateNodes(nodes, silenced, behavior.Down+"=true")
}

// RecoverNodes undoes [Cluster.FailNodes].
func (c *Cluster) RecoverNodes(nodes string) error {
	return c.annotateNodes(nodes, recovered, behavior.Down+"-")
}

func (c *Cluster) annotateNodes(nodes string, reason *journal.Reason, change string) error {
	return c.writePicked(api.Nodes, nodes, c.editNode(reason.Note(), func(n *corev1.Node) (err error) {
		n.Annotations, err = changed(n.Annotations, []string{change})
		return err
	}))
}

// LabelNodes is [Cluster.Label] for the nodes that a name or a selector picks.
func (c *Cluster) LabelNodes(nodes string, changes ...string) error {
	return c.writePicked(api.Nodes, nodes, c.editNode(labelled.Text(strings.Join(changes, " ")), func(n *corev1.Node) (err error) {
		n.Labels, err = changed(n.Labels, changes)
		return err
	}))
}

// Taint sets taints written as "key=value:Effect" or "key:Effect", and removes
// those written as "key:Effect-" or "key-". It overwrites, and a taint that is not there is not missed.
func (c *Cluster) Taint(nodes string, changes ...string) error {
	if len(changes) == 0 {
		return apierrors.NewBadRequest("at least one taint update is required")
	}
	return c.writePicked(api.Nodes, nodes, c.editNode(tainted.Text(strings.Join(changes, " ")), func(n *corev1.Node) (err error) {
		for i := 0; err == nil && i < len(changes); i++ {
			n.Spec.Taints, err = changedTaints(n.Spec.Taints, changes[i])
		}
		return err
	}))
}

func changedTaints(old []corev1.Taint, change string) ([]corev1.Taint, error) {
	text, remove := strings.CutSuffix(change, "-")
	pair, effect, hasEffect := strings.Cut(text, ":")
	key, value, hasValue := strings.Cut(pair, "=")
	taint := corev1.Taint{Key: key, Value: value, Effect: corev1.TaintEffect(effect)}
	effects := []corev1.TaintEffect{corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute}
	if wholeKey := remove && !hasEffect && !hasValue; key == "" || !wholeKey && !slices.Contains(effects, taint.Effect) {
		return nil, apierrors.NewBadRequest(fmt.Sprintf(
			"invalid taint spec %q: write KEY[=VALUE]:EFFECT or KEY[:EFFECT]-, where EFFECT is NoSchedule, PreferNoSchedule or NoExecute", change))
	}
	taints, same := slices.Clone(old), func(t corev1.Taint) bool { return t.Key == key && (!hasEffect || t.Effect == taint.Effect) }
	switch at := slices.IndexFunc(taints, same); {
	case remove:
		return slices.DeleteFunc(taints, same), nil
	case at < 0:
		return slices.Insert(taints, 0, taint), nil // Where kubectl puts it.
	default:
		taints[at].Value = value
		return taints, nil
	}
}

// Evict deletes pods as a drain would, once: a name, "pod/NAME" or a label
// selector picks them. If a PodDisruptionBudget refuses any, the error is
// TooManyRequests and none is evicted.
func (c *Cluster) Evict(pods string) error {
	return c.writePicked(api.Pods, pods, func(entry store.Entry) error {
		if err := c.server.Evict(entry.ID, metav1.DeleteOptions{}, c.WriteOptions()); err != nil {
			return fmt.Errorf("pod %s: %w", entry.Name, err)
		}
		return nil
	})
}

// A DrainOption changes what [Cluster.Drain] may evict, or its pace.
type DrainOption func(*node.DrainOptions)

// DrainForce evicts pods that have no controller to replace them, as kubectl's --force does.
func DrainForce() DrainOption { return func(o *node.DrainOptions) { o.Force = true } }

// DrainEmptyDir evicts pods that have an emptyDir volume, as kubectl's --delete-emptydir-data does.
func DrainEmptyDir() DrainOption { return func(o *node.DrainOptions) { o.EmptyDir = true } }

// DrainAtOnce drains up to n nodes at a time, where kubectl drains one.
func DrainAtOnce(n int) DrainOption { return func(o *node.DrainOptions) { o.AtOnce = n } }

// A DrainStatus says whether a drain is done, and which pods it waits for and why.
type DrainStatus = node.DrainStatus

func (c *Cluster) withDrainer(nodes string, use func(*node.Drainer, []store.Entry) error) error {
	return c.locked(func() error {
		drainer, ok := c.runner.Loop(node.DrainLoop.Name).(*node.Drainer)
		if !ok {
			return errors.New("the drain loop is switched off")
		}
		entries, err := c.pick(api.Nodes, nodes)
		if err != nil {
			return err
		}
		return use(drainer, entries)
	})
}

// Drain cordons nodes and starts to evict their pods, as kubectl drain
// --ignore-daemonsets does: one node after another, trying a refused eviction
// again every five seconds. It returns at once, and goes on as time is driven.
func (c *Cluster) Drain(nodes string, options ...DrainOption) error {
	how := node.DrainOptions{AtOnce: 1}
	for _, option := range options {
		if option == nil {
			return errNilFunction
		}
		option(&how)
	}
	if how.AtOnce < 1 {
		return apierrors.NewBadRequest(fmt.Sprintf("cannot drain %d nodes at once", how.AtOnce))
	}
	return c.withDrainer(nodes, func(drainer *node.Drainer, entries []store.Entry) error {
		err := drainer.Check(entries, how)
		if err == nil {
			err = c.writeEach(entries, c.cordon(cordoned.Note(), true))
		}
		if err == nil {
			drainer.Start(entries, how)
		}
		return err
	})
}

// DrainStatus says how far the drain of nodes has got.
func (c *Cluster) DrainStatus(nodes string) (status DrainStatus, err error) {
	err = c.withDrainer(nodes, func(drainer *node.Drainer, entries []store.Entry) (err error) {
		status, err = drainer.Status(entries)
		return err
	})
	return status, err
}

// AwaitDrain advances time until nodes are drained. After the limit the error
// wraps [ErrTimeout] and says what blocks the drain, which goes on.
func (c *Cluster) AwaitDrain(nodes string, limit time.Duration) error {
	var drainer *node.Drainer
	var pending []store.Entry
	if err := c.withDrainer(nodes, func(d *node.Drainer, entries []store.Entry) (err error) {
		drainer, pending = d, entries
		_, err = d.Status(entries)
		return err
	}); err != nil {
		return err
	}
	err := c.RunUntil(limit, func() (over bool) {
		_ = c.locked(func() error {
			for len(pending) > 0 && !drainer.Pending(pending[0].ID) {
				pending = pending[1:]
			}
			over = len(pending) == 0
			return nil
		})
		return over
	})
	status, failure := c.DrainStatus(nodes)
	if errors.Is(err, ErrTimeout) && failure == nil {
		return fmt.Errorf("%w: %s", err, status)
	}
	return cmp.Or(err, failure)
}
