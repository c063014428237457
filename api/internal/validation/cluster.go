package validation

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

func namespace(root place, ns, _ *corev1.Namespace) {
	p := root.in("spec").in("finalizers")
	for _, finalizer := range ns.Spec.Finalizers {
		name := string(finalizer)
		p.qualifiedName(name)
		standard := finalizer == corev1.FinalizerKubernetes || name == metav1.FinalizerOrphanDependents || name == metav1.FinalizerDeleteDependents
		if !standard && !strings.Contains(name, "/") {
			p.invalid(name, "name is neither a standard finalizer name nor is it fully qualified")
		}
	}
}

func node(root place, n, old *corev1.Node) {
	p, spec := root.in("spec"), &n.Spec
	// The real server files taints under metadata, where they once were.
	taints(root.in("metadata").in("taints"), spec.Taints)
	amounts := func(p place, list corev1.ResourceList) {
		entries(p, list, func(name corev1.ResourceName, amount resource.Quantity) {
			resourceAmount(p.in(string(name)), name, amount)
		})
	}
	amounts(root.in("status").in("capacity"), n.Status.Capacity)
	amounts(root.in("status").in("allocatable"), n.Status.Allocatable)
	for i, cidr := range spec.PodCIDRs {
		p.in("podCIDRs").at(i).cidr(cidr)
	}
	if old == nil {
		return
	}
	if len(old.Spec.PodCIDRs) > 0 && !same(&spec.PodCIDRs, &old.Spec.PodCIDRs) {
		p.in("podCIDRs").forbidden(`node updates may not change podCIDR except from "" to valid`)
	}
	if old.Spec.ProviderID != "" && spec.ProviderID != old.Spec.ProviderID {
		p.in("providerID").forbidden(`node updates may not change providerID except from "" to valid`)
	}
}

func taints(list place, all []corev1.Taint) {
	var seen set[corev1.Taint]
	for i, taint := range all {
		p := list.at(i)
		p.in("key").qualifiedName(taint.Key)
		taintValue(p.in("value"), taint.Value)
		taintEffect(p.in("effect"), taint.Effect)
		if seen.repeats(corev1.Taint{Key: taint.Key, Effect: taint.Effect}) {
			repeat := field.Duplicate(p.path, shown(taint))
			repeat.Detail = "taints must be unique by key and effect pair"
			p.add(repeat)
		}
	}
}

func priorityClass(root place, c, old *schedulingv1.PriorityClass) {
	const highestForUsers = 1_000_000_000
	if old != nil {
		if c.Value != old.Value {
			root.in("value").forbidden("may not be changed in an update.")
		}
		immutable(root.in("preemptionPolicy"), &c.PreemptionPolicy, &old.PreemptionPolicy)
		return
	}
	if strings.HasPrefix(c.Name, "system-") {
		if problem := systemPriority(c); problem != "" {
			root.in("metadata").in("name").forbidden("priority class names with 'system-' prefix are reserved for system use only. error: " + problem)
		}
	} else if c.Value > highestForUsers {
		root.in("value").forbidden(fmt.Sprint("maximum allowed value of a user defined priority is ", highestForUsers))
	}
	preemptionPolicy(root.in("preemptionPolicy"), c.PreemptionPolicy)
}

// systemPriority says how a class differs from the system's own of that name.
func systemPriority(c *schedulingv1.PriorityClass) string {
	value, known := map[string]int32{"system-cluster-critical": 2_000_000_000, "system-node-critical": 2_000_001_000}[c.Name]
	switch {
	case !known:
		return c.Name + " is not a known system priority class"
	case c.Value != value:
		return fmt.Sprintf("value of %s PriorityClass must be %d", c.Name, value)
	case c.GlobalDefault:
		return "globalDefault of " + c.Name + " PriorityClass must be false"
	}
	return ""
}
