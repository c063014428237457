package scheduler

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	suits "github.com/kubetick/kubetick/internal/object/nodes"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/volumes"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/internal/state/shortcut"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

type classID uint64

// A class is all that the built-in rules read of a pod. Pods that are alike in it share one. It never changes.
type class struct {
	demand
	id        classID
	signature string
	namespace string
	labels    map[string]string
	owner     string
	priority  int32
	patient   bool            // It never preempts.
	spec      *corev1.PodSpec // Of its first pod, for what it asks of nodes.
	wishes    string          // Stands for its node selector, node affinity and tolerations.
	pins      []string        // The only nodes that it may be on, if not nil.
	claims    []string        // Each as namespace/name.
	maker     *corev1.Pod     // Its only pod, if some of those are of ephemeral volumes.
	terms     []term
}

type classState struct {
	class  *class
	pods   int
	placed store.ID // The head of a list through [tracked.next].
}

type classes struct {
	last        classID
	states      cow.Table[classID, classState]
	bySignature cow.Map[string, *class]
	byLabels    selector.Index[classID]
}

func (c *classes) clone() classes {
	return classes{c.last, c.states.Clone(), c.bySignature.Clone(), c.byLabels.Clone()}
}

// A template remembers the class of the pods that share some memory.
type template struct {
	pod   *corev1.Pod
	class classID
}

const maxTemplates = 1 << 14

// sameTemplate reports whether two pods share the memory that decides their class. False says nothing.
func sameTemplate(p, q *corev1.Pod) bool {
	a, b := &p.Spec, &q.Spec
	return sameSlice(a.Containers, b.Containers) && sameSlice(a.InitContainers, b.InitContainers) && sameSlice(a.Volumes, b.Volumes) &&
		sameSlice(a.Tolerations, b.Tolerations) && sameSlice(a.TopologySpreadConstraints, b.TopologySpreadConstraints) &&
		a.Affinity == b.Affinity && a.Resources == b.Resources && a.Priority == b.Priority && a.PreemptionPolicy == b.PreemptionPolicy &&
		equal.Shallow(&a.NodeSelector, &b.NodeSelector) && equal.Shallow(&a.Overhead, &b.Overhead) &&
		p.Namespace == q.Namespace && equal.Labels(p.Labels, q.Labels) &&
		(sameSlice(p.OwnerReferences, q.OwnerReferences) || equal.Deep(&p.OwnerReferences, &q.OwnerReferences)) &&
		!pods.Resizing(p) && !pods.Resizing(q)
}

func sameSlice[T any](a, b []T) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] && shortcut.SharedMemory.On())
}

func (s *Scheduler) classOf(pod *corev1.Pod) *class {
	var memory *corev1.Container
	if len(pod.Spec.Containers) > 0 {
		memory = &pod.Spec.Containers[0]
	}
	if known, ok := s.templates[memory]; ok && sameTemplate(known.pod, pod) && shortcut.SchedulerCache.On() {
		if c := s.classes.states.At(known.class).class; c != nil {
			return c
		}
	}
	c := describe(pod)
	if known, ok := s.classes.bySignature.Get(c.signature); ok {
		c = known
	} else {
		s.addClass(c)
	}
	if c.maker != nil { // The next pod of its template has other claims.
		return c
	}
	// The map keeps pods alive, so it may not outgrow the classes by much.
	if s.templates == nil || len(s.templates) > min(maxTemplates, 64+2*s.classes.states.Len()) {
		s.templates = map[*corev1.Container]template{}
	}
	s.templates[memory] = template{pod, c.id}
	return c
}

func (s *Scheduler) addClass(c *class) {
	s.classes.last++
	c.id, c.terms = s.classes.last, termsOf(c)
	s.classes.states.Set(c.id, classState{class: c})
	s.classes.bySignature.Set(c.signature, c)
	s.classes.byLabels.Set(c.id, c.namespace, c.labels)
	s.holdTerms(c)
	s.addToCrowds(c)
}

func (s *Scheduler) releaseClass(c *class) {
	state := s.classes.states.Edit(c.id)
	if state.pods--; state.pods == 0 {
		s.classes.states.Delete(c.id)
		s.classes.bySignature.Delete(c.signature)
		s.classes.byLabels.Delete(c.id)
		s.releaseTerms(c)
		s.cache.notes.Delete(c.id)
	}
}

func describe(pod *corev1.Pod) *class {
	spec := &pod.Spec
	c := &class{
		demand: demandOf(pod), namespace: pod.Namespace, labels: pod.Labels, priority: ptr.Deref(spec.Priority, 0),
		patient: ptr.Deref(spec.PreemptionPolicy, "") == corev1.PreemptNever, spec: spec, pins: pinsOf(suits.Required(spec)),
	}
	if ref := metav1.GetControllerOfNoCopy(pod); ref != nil {
		c.owner = ownerKey(ref.Kind, pod.Namespace, ref.Name)
	}
	for i := range spec.Volumes {
		if name := volumes.ClaimName(pod, &spec.Volumes[i]); name != "" {
			c.claims = append(c.claims, claimKey(pod.Namespace, name))
		}
		if spec.Volumes[i].Ephemeral != nil {
			c.maker = pod
		}
	}
	ofNodes := corev1.PodSpec{NodeSelector: spec.NodeSelector, Tolerations: spec.Tolerations}
	ofPods := corev1.PodSpec{NodeSelector: pod.Labels, TopologySpreadConstraints: spec.TopologySpreadConstraints}
	if a := spec.Affinity; a != nil {
		ofPods.Affinity = &corev1.Affinity{PodAffinity: a.PodAffinity, PodAntiAffinity: a.PodAntiAffinity}
		if a.NodeAffinity != nil {
			ofNodes.Affinity = &corev1.Affinity{NodeAffinity: a.NodeAffinity}
		}
	}
	c.wishes = encode(&ofNodes)
	c.signature = fmt.Sprintln(c.namespace, c.owner, c.priority, c.patient, c.demand, c.claims, len(c.wishes)) + c.wishes + encode(&ofPods)
	if c.maker != nil {
		c.signature += string(pod.UID)
	}
	return c
}

// encode returns the same text for equal specs: protobuf sorts their maps.
func encode(spec *corev1.PodSpec) string {
	data, _ := spec.Marshal() // Only a quantity can fail, and these hold none.
	return string(data)
}

// pinsOf returns the nodes that a selector names, if each of its terms names some, and otherwise nil.
func pinsOf(required *corev1.NodeSelector) (pins []string) {
	if required == nil {
		return nil
	}
	for _, term := range required.NodeSelectorTerms {
		var names []string
		for _, field := range term.MatchFields {
			switch {
			case field.Operator != corev1.NodeSelectorOpIn:
			case names == nil:
				names = append([]string{}, field.Values...)
			default:
				names = slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(field.Values, name) })
			}
		}
		if names == nil {
			return nil
		}
		pins = append(names, pins...)
	}
	slices.Sort(pins)
	return slices.Compact(pins)
}
