package kubetick

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

var (
	cordoned   = &journal.Reason{Name: "Cordon", Message: "Cordoned node {name}"}
	uncordoned = &journal.Reason{Name: "Uncordon", Message: "Uncordoned node {name}"}
	tainted    = &journal.Reason{Name: "Taint", PlainText: true, Message: "Tainted node {name}: {text}"}
	silenced   = &journal.Reason{Name: "FailNode", Message: "Node {name} fell silent"}
	recovered  = &journal.Reason{Name: "RecoverNode", Message: "Node {name} came back"}
)

// InZone returns the label selector of a zone's nodes, for [Cluster.FailNodes] and the other node verbs.
func InZone(zone string) string { return corev1.LabelTopologyZone + "=" + zone }

// editNode returns a write that lets a function replace fields of a shallow copy of a node.
func (c *Cluster) editNode(note journal.Note, edit func(*corev1.Node) error) func(store.Entry) error {
	return func(entry store.Entry) error {
		next, o := *entry.Object.(*corev1.Node), access.Options(c)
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
		_, _, err := c.server.Delete(entry.ID, metav1.DeleteOptions{}, access.Options(c))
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
