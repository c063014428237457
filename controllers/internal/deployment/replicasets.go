package deployment

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/internal/object/revisions"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/rollout"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

func scaled(why string) *journal.Reason {
	return &journal.Reason{
		Name: "ScalingReplicaSet", Event: corev1.EventTypeNormal, PlainText: true,
		Message: "Scaled {text} replica set {name} from {0} to {1}", Why: why,
	}
}

var (
	scaledFor = [...]*journal.Reason{
		rollout.SurgeHasRoom:      scaled("{2} pods, at most {3} allowed"),
		rollout.AboveMinAvailable: scaled("{2} available, at least {3} required"),
		rollout.NotAvailable:      scaled("only {2} of its {3} pods are available"),
		rollout.MatchesReplicas:   scaled("replicas is {2}"),
		rollout.InProportion:      scaled("its share as the limit goes from {2} to {3}"),
		rollout.Replaced:          scaled("its template has been replaced"),
	}
	createdEmpty = &journal.Reason{Name: "NewReplicaSetCreated", Message: "Created replica set {name} with no pods", Why: "the template is new"}
	reused       = &journal.Reason{Name: "ReusedReplicaSet", Message: "Made replica set {name} revision {0}", Why: "it has this template already"}
	pruned       = &journal.Reason{Name: "PrunedHistory", Meaning: meaning.Deletes, Message: "Deleted replica set {name}", Why: "revisionHistoryLimit is {0}"}
	notCreated   = &journal.Reason{Name: "ReplicaSetCreateError", Event: corev1.EventTypeWarning, Meaning: meaning.CannotCreate, Message: "{text}"}
)

// maxRevisionHistory bounds the annotation that lists a set's earlier revisions.
const maxRevisionHistory = 2000

func (p *pass) observed() rollout.Observed {
	o := rollout.Observed{Replicas: *p.d.Spec.Replicas, Recreate: recreates(p.d), Sets: make([]rollout.Set, len(p.sets)), New: p.current}
	o.MaxSurge, o.MaxUnavailable = rollout.Limits(&p.d.Spec)
	for i, set := range p.sets {
		o.Sets[i] = rollout.Set{
			Size: *set.Spec.Replicas, Available: set.Status.AvailableReplicas,
			SizedFor: set.number(revisions.DesiredReplicasKey), SizedWithin: set.number(revisions.MaxReplicasKey),
		}
	}
	return o
}

func (set replicaSet) number(annotation string) int32 {
	n, err := strconv.ParseUint(set.Annotations[annotation], 10, 31)
	if err != nil {
		return -1
	}
	return int32(n)
}

// with returns a map that has the entry. It is a copy unless it had it already.
func with(m map[string]string, key, value string) map[string]string {
	if old, ok := m[key]; ok && old == value {
		return m
	}
	next := make(map[string]string, len(m)+1)
	maps.Copy(next, m)
	next[key] = value
	return next
}

func (p *pass) withSizing(annotations map[string]string) map[string]string {
	replicas := *p.d.Spec.Replicas
	surge, _ := rollout.Limits(&p.d.Spec)
	return with(with(annotations, revisions.DesiredReplicasKey, strconv.Itoa(int(replicas))), revisions.MaxReplicasKey, strconv.Itoa(int(replicas+surge)))
}

func noteOf(move rollout.Move, from int32) journal.Note {
	direction := "up"
	if move.To < from {
		direction = "down"
	}
	return scaledFor[move.Reason].Text(direction, from, move.To, move.Have, move.Bound)
}

func (p *pass) resize(moves ...rollout.Move) error {
	for _, move := range moves {
		set, note := p.sets[move.Set], journal.Note{}
		annotations := p.withSizing(set.Annotations)
		if move.To != *set.Spec.Replicas {
			note = noteOf(move, *set.Spec.Replicas)
		} else if move.Reason != rollout.InProportion || equal.Labels(annotations, set.Annotations) {
			continue // Only sharing in proportion annotates a set whose size stays (deployment-sizing-annotations).
		}
		next := *set.ReplicaSet
		next.Annotations, next.Spec.Replicas = annotations, ptr.To(move.To)
		if err := p.write(move.Set, &next, note); err != nil {
			return err
		}
		p.resized = true
	}
	return nil
}

func (p *pass) write(i int, next *appsv1.ReplicaSet, note journal.Note) error {
	entry, err := p.env.Update(p.sets[i].id, next, note)
	if err == nil {
		p.sets[i].ReplicaSet = entry.Object.(*appsv1.ReplicaSet)
	}
	return err
}

// asCurrent returns a set's annotations once it has the Deployment's own and the highest revision.
func (p *pass) asCurrent(set *appsv1.ReplicaSet) map[string]string {
	annotations := set.Annotations
	for key, value := range p.d.Annotations {
		if revisions.Inherited(key) {
			annotations = with(annotations, key, value)
		}
	}
	var highest int64
	for i, other := range p.sets {
		if i != p.current {
			highest = max(highest, revisions.Of(other))
		}
	}
	if revisions.Of(set) <= highest {
		if earlier := annotations[revisions.Key]; earlier != "" {
			history := strings.TrimPrefix(annotations[revisions.HistoryKey]+","+earlier, ",")
			for len(history) > maxRevisionHistory {
				_, history, _ = strings.Cut(history, ",")
			}
			annotations = with(annotations, revisions.HistoryKey, history)
		}
		annotations = with(annotations, revisions.Key, strconv.FormatInt(highest+1, 10))
	}
	p.d.Annotations = with(p.d.Annotations, revisions.Key, annotations[revisions.Key])
	return annotations
}

func (p *pass) refreshCurrent() error {
	set := p.sets[p.current]
	if p.condition(appsv1.DeploymentProgressing) == nil {
		p.setProgress(corev1.ConditionTrue, "FoundNewReplicaSet", fmt.Sprintf("Found new replica set %q", set.Name))
	}
	annotations := p.asCurrent(set.ReplicaSet)
	if equal.Labels(annotations, set.Annotations) && set.Spec.MinReadySeconds == p.d.Spec.MinReadySeconds {
		return nil
	}
	next, note := *set.ReplicaSet, journal.Note{}
	next.Annotations, next.Spec.MinReadySeconds = annotations, p.d.Spec.MinReadySeconds
	if revision := revisions.Of(&next); revision != revisions.Of(set) {
		note = reused.Note(int32(revision))
	}
	return p.write(p.current, &next, note)
}

func (p *pass) createCurrent(o rollout.Observed) error {
	move, note, annotations := rollout.Grow(o), createdEmpty.Note(), p.d.Annotations
	if move.To > 0 {
		note = noteOf(move, 0)
	}
	set := p.newSet(move.To)
	name := set.Name
	entry, err := p.create(set, note)
	if err != nil {
		p.d.Annotations = annotations
	}
	switch {
	case err == nil:
		p.current, p.resized = len(p.sets), true
		p.sets = append(p.sets, replicaSet{entry.ID, entry.Object.(*appsv1.ReplicaSet)})
		p.setProgress(corev1.ConditionTrue, "NewReplicaSetCreated", fmt.Sprintf("Created new replica set %q", name))
	case apierrors.IsAlreadyExists(err): // Another hash gives another name.
		p.d.Status.CollisionCount, p.resized = ptr.To(ptr.Deref(p.d.Status.CollisionCount, 0)+1), true
		return nil
	case apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		return nil
	default:
		message := fmt.Sprintf("Failed to create new replica set %q: %v", name, err)
		p.setProgress(corev1.ConditionFalse, notCreated.Name, message)
		p.env.Record(notCreated.Text(message))
	}
	return err
}

var errHashSelected = errors.New("the selector must not name the label pod-template-hash, which is different for each revision")

// create refuses a set that the Deployment would release at once, and then make again for ever.
func (p *pass) create(set *appsv1.ReplicaSet, note journal.Note) (store.Entry, error) {
	if !selector.FromLabelSelector(p.d.Spec.Selector).Matches(set.Labels) {
		return store.Entry{}, errHashSelected
	}
	return p.env.Create(set, note)
}

func (p *pass) newSet(replicas int32) *appsv1.ReplicaSet {
	const hashKey = appsv1.DefaultDeploymentUniqueLabelKey
	d := p.d
	hash := revisions.Hash(&d.Spec.Template, d.Status.CollisionCount)
	template, own := d.Spec.Template, *d.Spec.Selector
	template.Labels, own.MatchLabels = with(template.Labels, hashKey, hash), with(own.MatchLabels, hashKey, hash)
	set := &appsv1.ReplicaSet{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: d.Namespace, Name: d.Name[:min(len(d.Name), validation.DNS1123SubdomainMaxLength-len(hash)-1)] + "-" + hash,
			Labels: template.Labels, OwnerReferences: owned.By(d),
		},
		Spec: appsv1.ReplicaSetSpec{Replicas: &replicas, MinReadySeconds: d.Spec.MinReadySeconds, Selector: &own, Template: template},
	}
	set.Annotations = p.withSizing(p.asCurrent(set))
	return set
}

// prune deletes the empty sets among the oldest revisions beyond the history limit.
func (p *pass) prune() error {
	limit := *p.d.Spec.RevisionHistoryLimit
	if len(p.sets) <= int(limit) {
		return nil
	}
	var old []replicaSet
	for i, set := range p.sets {
		if i != p.current && set.DeletionTimestamp == nil {
			old = append(old, set)
		}
	}
	slices.SortStableFunc(old, func(a, b replicaSet) int { return cmp.Compare(revisions.Of(a), revisions.Of(b)) })
	for _, set := range old[:max(0, len(old)-int(limit))] {
		if *set.Spec.Replicas == 0 && set.Status.Replicas == 0 && set.Status.ObservedGeneration >= set.Generation {
			if err := p.env.Delete(set.id, pruned.Note(limit)); err != nil {
				return err
			}
		}
	}
	return nil
}
