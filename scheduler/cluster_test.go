package scheduler_test

import (
	"fmt"
	"maps"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/scheduler"
	"github.com/kubetick/kubetick/store"
)

const (
	host = corev1.LabelHostname
	zone = corev1.LabelTopologyZone
)

// A cluster carries out a scheduler's decisions. Victims go at once.
type cluster struct {
	*scheduler.Scheduler
	last    store.ID
	objects map[store.ID]store.Object
}

func newCluster(profile scheduler.Profile, objects ...store.Object) *cluster {
	c := &cluster{Scheduler: scheduler.New(profile, 1), objects: map[store.ID]store.Object{}}
	for _, obj := range objects {
		c.add(obj)
	}
	return c
}

func (c *cluster) fork() *cluster { return &cluster{c.Fork(), c.last, maps.Clone(c.objects)} }

func (c *cluster) add(obj store.Object) store.ID {
	c.last++
	c.set(c.last, obj)
	return c.last
}

func (c *cluster) set(id store.ID, obj store.Object) {
	c.objects[id] = obj
	c.Set(id, obj)
}

func (c *cluster) remove(id store.ID) {
	c.Delete(id, c.objects[id])
	delete(c.objects, id)
}

func (c *cluster) pod(id store.ID) *corev1.Pod { return c.objects[id].(*corev1.Pod) }

func (c *cluster) change(id store.ID, edit func(*corev1.Pod)) {
	next := *c.pod(id)
	edit(&next)
	c.set(id, &next)
}

func (c *cluster) carryOut(id store.ID, d scheduler.Decision) {
	c.change(id, func(p *corev1.Pod) { p.Spec.NodeName, p.Status.NominatedNodeName = d.Node, d.Nominated })
	for _, other := range d.Displaced {
		c.change(other, func(p *corev1.Pod) { p.Status.NominatedNodeName = "" })
	}
	for _, victim := range d.Victims {
		c.remove(victim)
	}
}

// settle gives every turn that is due, and returns the decisions.
func (c *cluster) settle() (made []scheduler.Decision) {
	for id, ok := c.Next(); ok; id, ok = c.Next() {
		made = append(made, c.Decide(id))
		c.carryOut(id, made[len(made)-1])
	}
	return made
}

// place adds a pod and returns the first decision about it.
func (c *cluster) place(pod *corev1.Pod) scheduler.Decision {
	id := c.add(pod)
	d := c.Decide(id)
	c.carryOut(id, d)
	return d
}

// pairs reads "a=1 b=2".
func pairs(text string) map[string]string {
	all := map[string]string{}
	for pair := range strings.FieldsSeq(text) {
		key, value, _ := strings.Cut(pair, "=")
		all[key] = value
	}
	return all
}

func resources(text string) corev1.ResourceList {
	list := corev1.ResourceList{}
	for name, value := range pairs(text) {
		list[corev1.ResourceName(name)] = resource.MustParse(value)
	}
	return list
}

// node has 4 CPUs, 16Gi and 110 pods unless its offer says otherwise.
func node(name, labels, offer string, taints ...corev1.Taint) *corev1.Node {
	return &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: pairs(host + "=" + name + " " + labels)},
		Spec:       corev1.NodeSpec{Taints: taints},
		Status:     corev1.NodeStatus{Allocatable: resources("cpu=4 memory=16Gi pods=110 " + offer)},
	}
}

// zoned adds nodes n0, n1 and so on, in three zones, one zone after the other.
func zoned(c *cluster, nodes int) *cluster {
	for i := range nodes {
		c.add(node(fmt.Sprint("n", i), fmt.Sprint(zone, "=z", i*3/nodes), ""))
	}
	return c
}

type option func(*corev1.Pod)

func pod(requests string, options ...option) *corev1.Pod {
	p := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default"},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Resources: corev1.ResourceRequirements{Requests: resources(requests)}}}},
	}
	for _, apply := range options {
		apply(p)
	}
	return p
}

func on(node string) option { return func(p *corev1.Pod) { p.Spec.NodeName = node } }

func priority(n int32) option { return func(p *corev1.Pod) { p.Spec.Priority = &n } }

func app(name string) option {
	return func(p *corev1.Pod) { p.Labels = map[string]string{"app": name} }
}

func selecting(labels string) option {
	return func(p *corev1.Pod) { p.Spec.NodeSelector = pairs(labels) }
}

func port80(address string) option {
	return func(p *corev1.Pod) {
		p.Spec.Containers[0].Ports = []corev1.ContainerPort{{HostIP: address, HostPort: 80}}
	}
}

func ofApp(name string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: map[string]string{"app": name}}
}

func replicaSet(name string) *appsv1.ReplicaSet {
	return &appsv1.ReplicaSet{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name}, Spec: appsv1.ReplicaSetSpec{Selector: ofApp(name)}}
}

func replicaOf(name string) option {
	return func(p *corev1.Pod) {
		app(name)(p)
		p.OwnerReferences = []metav1.OwnerReference{{Kind: "ReplicaSet", Name: name, Controller: ptr.To(true)}}
	}
}

func affinity(p *corev1.Pod) *corev1.Affinity {
	if p.Spec.Affinity == nil {
		p.Spec.Affinity = &corev1.Affinity{}
	}
	return p.Spec.Affinity
}

func terms(app, key string) []corev1.PodAffinityTerm {
	return []corev1.PodAffinityTerm{{TopologyKey: key, LabelSelector: ofApp(app)}}
}

func near(app, key string) option {
	return func(p *corev1.Pod) {
		affinity(p).PodAffinity = &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms(app, key)}
	}
}

func awayFrom(app, key string) option {
	return func(p *corev1.Pod) {
		affinity(p).PodAntiAffinity = &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms(app, key)}
	}
}

func ratherAwayFrom(app, key string) option {
	return func(p *corev1.Pod) {
		affinity(p).PodAntiAffinity = &corev1.PodAntiAffinity{PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{
			{Weight: 10, PodAffinityTerm: terms(app, key)[0]},
		}}
	}
}

func pinned(node string) option {
	return func(p *corev1.Pod) {
		affinity(p).NodeAffinity = &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{
			{MatchFields: []corev1.NodeSelectorRequirement{{Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpIn, Values: []string{node}}}},
		}}}
	}
}

func spreading(app, key string, when corev1.UnsatisfiableConstraintAction) option {
	return func(p *corev1.Pod) {
		p.Spec.TopologySpreadConstraints = append(p.Spec.TopologySpreadConstraints,
			corev1.TopologySpreadConstraint{MaxSkew: 1, TopologyKey: key, WhenUnsatisfiable: when, LabelSelector: ofApp(app)})
	}
}
