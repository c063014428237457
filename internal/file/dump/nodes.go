package dump

import (
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/nodes"
	"github.com/kubetick/kubetick/internal/object/pods"
)

const controlPlane = "node-role.kubernetes.io/control-plane"

// addNodes stands in for the nodes that pods are on. All have one size, and each the labels that its pods asked for.
func (d *Dump) addNodes() {
	residents := map[string][]*corev1.Pod{}
	for _, pod := range all[*corev1.Pod](d) {
		if name := pod.Spec.NodeName; name != "" && find[*corev1.Node](d, "", name) == nil && (pods.Active(pod) || !d.Has(api.Nodes)) {
			residents[name] = append(residents[name], pod)
		}
	}
	if len(residents) == 0 {
		return
	}
	capacity, daemons, topology := capacityFor(residents), all[*appsv1.DaemonSet](d), d.topologyKeys()
	for _, name := range slices.Sorted(maps.Keys(residents)) {
		made := &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: name, CreationTimestamp: residents[name][0].CreationTimestamp, Labels: map[string]string{corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64"}},
			Status:     corev1.NodeStatus{Capacity: capacity, Allocatable: capacity},
		}
		for _, label := range topology { // Each node is a domain of its own.
			made.Labels[label] = strings.TrimRight(name[:min(len(name), validation.LabelValueMaxLength)], "-.")
		}
		for _, pod := range residents[name] {
			d.suit(made, pod)
		}
		made.Labels, _ = nodes.WithBetaLabels(made.Labels)
		repel(made, residents[name], daemons)
		d.standIn(made)
	}
}

// allowSysctls lets every node take the unsafe sysctls that some pod has run with, since a dump does not hold its kubelets' flags.
func (d *Dump) allowSysctls() {
	var names []string
	for _, pod := range all[*corev1.Pod](d) {
		if len(pod.Status.ContainerStatuses) > 0 && pod.Status.Reason == "" {
			for _, name := range nodes.ForbiddenSysctls(&pod.Spec, "") {
				names = append(names, name)
				d.notes.add("unsafe sysctls that pods have run with are allowed on every node", name)
			}
		}
	}
	slices.Sort(names)
	allowed := strings.Join(slices.Compact(names), ",")
	for _, node := range all[*corev1.Node](d) {
		if allowed != "" && !metav1.HasAnnotation(node.ObjectMeta, behavior.AllowedUnsafeSysctls) {
			metav1.SetMetaDataAnnotation(&node.ObjectMeta, behavior.AllowedUnsafeSysctls, allowed)
		}
	}
}

// capacityFor returns a default node's size or, where that is more, twice what the fullest node holds.
func capacityFor(residents map[string][]*corev1.Pod) corev1.ResourceList {
	capacity := corev1.ResourceList{
		corev1.ResourceCPU: resource.MustParse("4"), corev1.ResourceMemory: resource.MustParse("16Gi"),
		corev1.ResourcePods: resource.MustParse("110"), corev1.ResourceEphemeralStorage: resource.MustParse("100Gi"),
	}
	for _, name := range slices.Sorted(maps.Keys(residents)) {
		wanted := corev1.ResourceList{}
		for _, pod := range residents[name] {
			if pods.Finished(pod) {
				continue
			}
			requests := pods.Requests(pod)
			requests[corev1.ResourcePods] = *resource.NewQuantity(1, resource.DecimalSI)
			for what, amount := range requests {
				sum := wanted[what]
				sum.Add(amount)
				sum.Add(amount)
				wanted[what] = sum
			}
		}
		for what, amount := range wanted {
			if amount.Cmp(capacity[what]) > 0 {
				capacity[what] = amount
			}
		}
	}
	return capacity
}

// topologyKeys returns the labels without which a node could take no pod of some workload.
func (d *Dump) topologyKeys() []string {
	keys := map[string]bool{corev1.LabelHostname: true}
	for _, pod := range all[*corev1.Pod](d) {
		for _, spread := range pod.Spec.TopologySpreadConstraints {
			if spread.WhenUnsatisfiable == corev1.DoNotSchedule {
				keys[spread.TopologyKey] = true
			}
		}
		if affinity := pod.Spec.Affinity; affinity != nil && affinity.PodAffinity != nil {
			for _, term := range affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
				keys[term.TopologyKey] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(keys))
}

// suit gives a node what one of its pods shows it to have had.
func (d *Dump) suit(made *corev1.Node, pod *corev1.Pod) {
	if ip := pod.Status.HostIP; ip != "" {
		made.Status.Addresses = []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: ip}, {Type: corev1.NodeHostName, Address: made.Name}}
	}
	spec := &pod.Spec
	if owner := metav1.GetControllerOfNoCopy(pod); owner != nil && owner.Kind == api.Nodes.Kind && owner.Name == made.Name {
		made.UID = owner.UID
	} else if owner != nil && d.byUID[owner.UID] != nil {
		if set, ok := d.byUID[owner.UID].object.(*appsv1.DaemonSet); ok {
			spec = &set.Spec.Template.Spec // Its pods' affinity names only their node.
		}
	}
	if pod.Spec.OS != nil && pod.Status.Phase == corev1.PodRunning {
		made.Labels[corev1.LabelOSStable] = string(pod.Spec.OS.Name)
	}
	maps.Copy(made.Labels, spec.NodeSelector)
	if spec.Affinity == nil || spec.Affinity.NodeAffinity == nil {
		return
	}
	required := spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	if required == nil || len(required.NodeSelectorTerms) == 0 || nodes.Selects(spec, made) {
		return
	}
	for _, r := range required.NodeSelectorTerms[0].MatchExpressions {
		value, has := made.Labels[r.Key]
		if r.Operator == corev1.NodeSelectorOpIn && len(r.Values) > 0 && (!has || !slices.Contains(r.Values, value)) {
			made.Labels[r.Key] = r.Values[0]
		} else if r.Operator == corev1.NodeSelectorOpExists {
			made.Labels[r.Key] = value
		}
	}
}

// repel explains why a settled DaemonSet has no pod on a node that seems to suit it: by a taint that the pods there tolerate.
func repel(made *corev1.Node, residents []*corev1.Pod, daemons []*appsv1.DaemonSet) {
	present := map[types.UID]bool{}
	candidates := []corev1.Taint{{Key: controlPlane, Effect: corev1.TaintEffectNoSchedule}}
	var scheduled []*corev1.Pod
	for _, pod := range residents {
		if owner := metav1.GetControllerOfNoCopy(pod); owner != nil {
			present[owner.UID] = true
		}
		if _, mirror := pod.Annotations[corev1.MirrorPodAnnotationKey]; !mirror {
			scheduled = append(scheduled, pod)
		}
	}
	for _, pod := range scheduled {
		for _, t := range pod.Spec.Tolerations {
			taint := corev1.Taint{Key: t.Key, Value: t.Value, Effect: corev1.TaintEffectNoSchedule}
			if t.Key != "" && !strings.HasPrefix(t.Key, "node.kubernetes.io/") && !slices.Contains(candidates, taint) {
				candidates = append(candidates, taint)
			}
		}
	}
	for _, set := range daemons {
		spec := &set.Spec.Template.Spec
		settled := set.Status.ObservedGeneration >= set.Generation && set.Status.CurrentNumberScheduled == set.Status.DesiredNumberScheduled
		if present[set.UID] || !settled || !nodes.Selects(spec, made) || nodes.Untolerated(spec.Tolerations, made, corev1.TaintEffectNoSchedule) != nil {
			continue
		}
		if at := slices.IndexFunc(candidates, func(taint corev1.Taint) bool {
			return !pods.Tolerated(spec.Tolerations, &taint) &&
				!slices.ContainsFunc(scheduled, func(pod *corev1.Pod) bool { return !pods.Tolerated(pod.Spec.Tolerations, &taint) })
		}); at >= 0 {
			made.Spec.Taints = append(made.Spec.Taints, candidates[at])
		}
	}
}
