package explain

import (
	"cmp"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

const (
	namesShown = 3
	// maxDepth ends a tree in a long line of owners.
	maxDepth = 12
)

// A look is one question, with what has been read for it so far.
type look struct {
	Explainer
	handle.Loops
	store *store.Store
	// shown holds the objects being deleted that are in some tree, and opened the owners whose dependents are in this one.
	shown, opened map[store.ID]bool
	// rules holds those that address the pods in this tree.
	rules []*behavior.Rule

	// These are filled on first use.
	notable  map[store.ID][]*journal.Record
	rescales map[store.ID]*journal.Record
	tainted  []store.Entry
	users    map[string]map[string][]store.Entry // Pods, by namespace and claim.
}

func newLook(e Explainer) *look {
	return &look{Explainer: e, Loops: handle.Of(e.Runner), store: e.Server.Store(), shown: map[store.ID]bool{}, opened: map[store.ID]bool{}, users: map[string]map[string][]store.Entry{}}
}

// A hold is one thing that keeps one object from finishing. Those with the same text and cause are folded.
type hold struct {
	text string
	// cause counts only if nothing further down waits.
	cause Cause
	// on lists the objects that it waits for. Via reads them, if not all their holds matter.
	on  []store.Entry
	via reader
	// first and last are more about the object itself, to go before and after those.
	first, last []hold
	// parts breaks the text down. Only the first of like holds is asked.
	parts func() []*Wait
	// brief is shown in place of a text that its parts repeat.
	brief string
}

type reader func(store.Entry) []hold

func because(cause Cause, text ...string) []hold {
	return []hold{{cause: cause, text: joined(text...)}}
}

func joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": ")
}

func (l *look) waitsOf(entry store.Entry) []*Wait {
	if l.rules = nil; len(l.opened) > 0 {
		l.opened = map[store.ID]bool{}
	}
	return l.fold([]store.Entry{entry}, l.holds, 0)
}

// holds is the reader of all that keeps an object from finishing.
func (l *look) holds(entry store.Entry) []hold {
	if entry.Object.GetDeletionTimestamp() != nil {
		return l.leaving(entry)
	}
	switch o := entry.Object.(type) {
	case *corev1.Pod:
		return l.pod(entry, o)
	case *appsv1.Deployment:
		return l.deployment(entry, o)
	case *appsv1.ReplicaSet:
		return l.replicaSet(entry, o)
	case *corev1.ReplicationController:
		return l.replicas(entry, *o.Spec.Replicas, o.Status.ReadyReplicas, o.Status.AvailableReplicas, "")
	case *appsv1.StatefulSet:
		return l.statefulSet(entry, o)
	case *appsv1.DaemonSet:
		return l.daemonSet(entry, o)
	case *batchv1.Job:
		return l.job(entry, o)
	case *batchv1.CronJob:
		return l.cronJob(entry, o)
	case *autoscalingv2.HorizontalPodAutoscaler:
		return scaling(o)
	case *corev1.Node:
		return append(l.drain(entry), nodeHealth(entry)...)
	case *policyv1.PodDisruptionBudget:
		return l.budget(entry)
	case *corev1.PersistentVolumeClaim:
		return l.claim(entry)
	case *unstructured.Unstructured:
		return l.custom(entry, o)
	default:
		return nil
	}
}

// fold reads objects and makes one wait of each group of like holds, in the order in which they first appear.
func (l *look) fold(entries []store.Entry, read reader, depth int) (waits []*Wait) {
	type likeness struct {
		collection, text string
		cause            Cause
		alone            store.ID
	}
	var groups []hold
	positions, seen := map[likeness]int{}, make(map[store.ID]bool, len(entries))
	for _, entry := range entries {
		if seen[entry.ID] {
			continue
		}
		seen[entry.ID] = true
		for _, h := range read(entry) {
			key := likeness{collection: entry.Collection, text: h.text, cause: h.cause}
			if h.first != nil || h.last != nil {
				key.alone = entry.ID
			}
			at, known := positions[key]
			if known {
				groups[at].on = append(groups[at].on, h.on...)
			} else {
				at, positions[key], h.on = len(groups), len(groups), slices.Clip(h.on)
				groups, waits = append(groups, h), append(waits, &Wait{Kind: l.object(entry.Ref).Kind, Message: cmp.Or(h.brief, h.text)})
			}
			if waits[at].Count++; waits[at].Count <= namesShown {
				waits[at].Names = append(waits[at].Names, entry.Name)
			}
		}
	}
	for i, h := range groups {
		if waits[i].For = slices.Concat(leaves(h.first), l.below(h, depth), leaves(h.last)); len(waits[i].For) == 0 {
			waits[i].For, waits[i].Cause = nil, h.cause
		}
	}
	return waits
}

func (l *look) below(h hold, depth int) []*Wait {
	switch {
	case h.parts != nil:
		return h.parts()
	case depth == maxDepth:
		return nil
	case h.via != nil:
		return l.fold(h.on, h.via, depth+1)
	default:
		return l.fold(h.on, l.holds, depth+1)
	}
}

func leaves(holds []hold) (waits []*Wait) {
	for _, h := range holds {
		waits = append(waits, &Wait{Message: h.text, Cause: h.cause})
	}
	return waits
}

func (l *look) object(ref *store.Ref) Object {
	word := strings.ToLower(cmp.Or(ref.Kind, ref.Collection))
	if kind := l.Server.KindIn(ref.Collection); kind != nil {
		word = kind.Singular
	}
	return Object{word, ref.Namespace, ref.Name}
}

// children returns, oldest first, the objects of one kind that an owner controls.
func (l *look) children(owner store.ID, kind *api.Kind) (children []store.Entry) {
	for child := range l.store.Dependents(owner) {
		if child.Controller == owner && child.Collection == kind.Collection {
			children = append(children, child)
		}
	}
	return children
}

// dependents returns an owner's dependents only once in a tree, because owners may form a ring.
func (l *look) dependents(owner store.ID) []store.Entry {
	if l.opened[owner] {
		return nil
	}
	l.opened[owner] = true
	return slices.Collect(l.store.Dependents(owner))
}
