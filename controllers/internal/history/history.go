// Package history keeps the ControllerRevisions of DaemonSets and StatefulSets.
//
// Each distinct template gets one revision, whose data is the strategic merge
// patch that kubectl applies to go back to it. A template that returns takes its
// old revision under a new, highest number.
package history

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/internal/object/revisions"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/shortcut"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

var (
	created = &journal.Reason{Name: "NewRevision", Message: "Saved the template as revision {0} in {name}", Why: "the template is new"}
	reused  = &journal.Reason{Name: "ReusedRevision", Message: "Made {name} revision {0}", Why: "the template is that of revision {1} again"}
	pruned  = &journal.Reason{
		Name: "PrunedRevision", Meaning: meaning.Deletes,
		Message: "Deleted revision {0}, {name}", Why: "no pod has it, and revisionHistoryLimit is {1}",
	}
)

const maxNamePrefix = 223

// A Revision is a ControllerRevision in brief.
type Revision struct {
	ID     store.ID
	Name   string
	Number int64
	// Label is the controller-revision-hash of its pods: a DaemonSet's hash, or a StatefulSet's whole revision name.
	Label string
}

// A Line is one owner's revisions.
type Line struct {
	// Latest has the owner's present template, and Older are the others, oldest first.
	Latest Revision
	Older  []Revision
	// Collisions is what the owner's status.collisionCount must become.
	Collisions int32

	generation int64
}

// History holds the lines of one kind of owner. Make one with [New].
type History struct {
	kind   *api.Kind
	claims workload.Claims
	lines  cow.Table[store.ID, Line] // A cache: an owner whose revisions have changed has none.
}

// New returns the history of [api.DaemonSets] or [api.StatefulSets].
func New(kind *api.Kind) History {
	return History{kind: kind, claims: workload.Claims{Children: api.ControllerRevisions}}
}

// Clone returns an independent copy.
func (h *History) Clone() History { return History{h.kind, h.claims.Clone(), h.lines.Clone()} }

// Claims returns what adopts the owners' revisions.
func (h *History) Claims() *workload.Claims { return &h.claims }

// SetOwner is called when an owner is added.
func (h *History) SetOwner(owner *store.Ref, s selector.Selector) { h.claims.SetOwner(owner, s) }

// DeleteOwner is called when an owner is gone.
func (h *History) DeleteOwner(owner store.ID) {
	h.claims.DeleteOwner(owner)
	h.lines.Delete(owner)
}

// Observe is called with every change to a ControllerRevision.
func (h *History) Observe(env *controllers.Env, change *api.Change) {
	h.claims.ObserveChild(env, change)
	for _, owner := range [...]store.ID{change.OldController, change.Controller} {
		if h.claims.Owns(owner) {
			h.lines.Delete(owner)
			env.Enqueue(owner)
		}
	}
}

// A spec is what the two kinds of owner have in common.
type spec struct {
	selector   *metav1.LabelSelector
	template   *corev1.PodTemplateSpec
	limit      int32
	collisions *int32
	hashLabel  string
}

func specOf(owner store.Object) spec {
	if set, ok := owner.(*appsv1.DaemonSet); ok {
		return spec{set.Spec.Selector, &set.Spec.Template, *set.Spec.RevisionHistoryLimit, set.Status.CollisionCount, appsv1.DefaultDaemonSetUniqueLabelKey}
	}
	set := owner.(*appsv1.StatefulSet)
	return spec{set.Spec.Selector, &set.Spec.Template, *set.Spec.RevisionHistoryLimit, set.Status.CollisionCount, owned.StatefulSetHashLabel}
}

// SelectorOf returns the selector of a DaemonSet or a StatefulSet.
func SelectorOf(owner store.Object) selector.Selector {
	return selector.FromLabelSelector(specOf(owner).selector)
}

// Sync adopts an owner's revisions and sees that its template has the highest.
func (h *History) Sync(env *controllers.Env, owner store.Entry) (Line, error) {
	if err := h.claims.Settle(env, owner, nil); err != nil {
		return Line{}, err
	}
	line := h.lines.At(owner.ID)
	if _, exists := env.Store().Get(line.Latest.ID); exists && line.generation == owner.Object.GetGeneration() && shortcut.LoopCaches.On() {
		return line, nil
	}
	line, err := h.read(env, owner)
	if err == nil {
		h.lines.Set(owner.ID, line)
	}
	return line, err
}

func (h *History) read(env *controllers.Env, owner store.Entry) (Line, error) {
	spec, line := specOf(owner.Object), Line{generation: owner.Object.GetGeneration()}
	if spec.collisions != nil {
		line.Collisions = *spec.collisions
	}
	patch, err := owned.RevisionData(spec.template)
	if err != nil {
		return line, err
	}
	owned := env.Store().List(store.Query{Collection: api.ControllerRevisions.Collection, Namespace: owner.Namespace, Labels: SelectorOf(owner.Object)})
	owned = slices.DeleteFunc(owned, func(e store.Entry) bool { return e.Controller != owner.ID })
	slices.SortFunc(owned, func(a, b store.Entry) int {
		return cmp.Or(cmp.Compare(revisionIn(a).Revision, revisionIn(b).Revision), cmp.Compare(a.ID, b.ID))
	})
	var latest store.Entry
	for _, entry := range owned {
		if bytes.Equal(revisionIn(entry).Data.Raw, patch) {
			latest = entry
		}
	}
	next := int64(1)
	for _, entry := range owned {
		if entry.Ref != latest.Ref {
			line.Older, next = append(line.Older, h.brief(entry)), revisionIn(entry).Revision+1
		}
	}
	if latest.Ref == nil {
		latest, err = create(env, owner, patch, next, &line.Collisions)
	} else if revision := *revisionIn(latest); revision.Revision < next {
		note := reused.Note(int32(next), int32(revision.Revision))
		revision.Revision = next
		latest, err = env.Update(latest.ID, &revision, note)
	}
	if err == nil {
		line.Latest = h.brief(latest)
	}
	return line, err
}

func revisionIn(entry store.Entry) *appsv1.ControllerRevision {
	return entry.Object.(*appsv1.ControllerRevision)
}

func (h *History) brief(entry store.Entry) Revision {
	r := Revision{ID: entry.ID, Name: entry.Name, Number: revisionIn(entry).Revision, Label: entry.Name}
	if h.kind == api.DaemonSets {
		r.Label = cmp.Or(entry.Object.GetLabels()[appsv1.DefaultDaemonSetUniqueLabelKey], entry.Name)
	}
	return r
}

// create counts collisions until it finds a name that is free, or that already holds this template.
func create(env *controllers.Env, owner store.Entry, patch []byte, number int64, collisions *int32) (store.Entry, error) {
	for spec := specOf(owner.Object); ; *collisions++ {
		hash := revisions.Hash(spec.template, collisions)
		name := owner.Name[:min(len(owner.Name), maxNamePrefix)] + "-" + hash
		existing, taken := env.Store().Find(api.ControllerRevisions.Collection, owner.Namespace, name)
		if taken && bytes.Equal(revisionIn(existing).Data.Raw, patch) {
			return existing, nil
		}
		if !taken {
			return env.Create(&appsv1.ControllerRevision{
				ObjectMeta: metav1.ObjectMeta{
					Namespace: owner.Namespace, Name: name, OwnerReferences: owned.By(owner.Object),
					Labels: owned.Labelled(spec.template.Labels, spec.hashLabel, hash), Annotations: owner.Object.GetAnnotations(),
				},
				Data: runtime.RawExtension{Raw: patch}, Revision: number,
			}, created.Note(int32(number)))
		}
	}
}

// Template returns the template that a revision keeps.
func Template(env *controllers.Env, r Revision) (*corev1.PodTemplateSpec, error) {
	entry, _ := env.Store().Get(r.ID)
	var kept appsv1.StatefulSet
	if err := json.Unmarshal(revisionIn(entry).Data.Raw, &kept); err != nil {
		return nil, fmt.Errorf("controllerrevision %s: %w", r.Name, err)
	}
	return &kept.Spec.Template, nil
}

// Truncate deletes the oldest revisions beyond revisionHistoryLimit, but none that
// a pod has and not the one named keep. Those count towards a DaemonSet's limit,
// and not towards a StatefulSet's.
func (h *History) Truncate(env *controllers.Env, owner store.Entry, line Line, keep string) error {
	limit := specOf(owner.Object).limit
	if limit < 0 || len(line.Older) <= int(limit) {
		return nil
	}
	idle := slices.DeleteFunc(slices.Clone(line.Older), func(r Revision) bool { return r.Name == keep || inUse(env, owner, r) })
	excess := len(idle) - int(limit)
	if h.kind == api.DaemonSets {
		excess = min(len(idle), len(line.Older)-int(limit))
	}
	for _, r := range idle[:max(0, excess)] {
		if err := env.Delete(r.ID, pruned.Note(int32(r.Number), limit)); err != nil {
			return err
		}
	}
	return nil
}

func inUse(env *controllers.Env, owner store.Entry, r Revision) bool {
	labels := selector.FromMap(map[string]string{appsv1.ControllerRevisionHashLabelKey: r.Label})
	for pod := range env.Store().Select(store.Query{Collection: api.Pods.Collection, Namespace: owner.Namespace, Labels: labels}) {
		if pod.Controller == owner.ID {
			return true
		}
	}
	return false
}
