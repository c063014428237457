package validation

import (
	"encoding/json"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/internal/state/equal"
)

const selectorMismatch = "`selector` does not match template `labels`"

// template checks a pod template, less what it shares with old, which may be nil.
func template(p place, t, old *corev1.PodTemplateSpec) {
	if old == nil || !equal.Shallow(&t.Labels, &old.Labels) {
		p.in("labels").labels(t.Labels)
	}
	if old == nil || !equal.Shallow(&t.Annotations, &old.Annotations) {
		p.in("annotations").annotations(t.Annotations)
	}
	podAnnotations(p.in("annotations"), t.Annotations, &t.Spec)
	if old != nil && equal.Shallow(&t.Spec, &old.Spec) {
		return
	}
	podSpec(p.in("spec"), &t.Spec, nil)
	if len(t.Spec.EphemeralContainers) > 0 {
		p.in("spec").in("ephemeralContainers").forbidden("ephemeral containers not allowed in pod template")
	}
}

func podTemplate(root place, t, _ *corev1.PodTemplate) {
	template(root.in("template"), &t.Template, nil)
}

// runsForever checks the pods of a kind that keeps them running.
func runsForever(p place, spec *corev1.PodSpec, kind string) {
	oneOf(p.in("restartPolicy"), spec.RestartPolicy, corev1.RestartPolicyAlways)
	if spec.ActiveDeadlineSeconds != nil {
		p.in("activeDeadlineSeconds").forbidden("activeDeadlineSeconds in " + kind + " is not Supported")
	}
}

func isEmpty(s *metav1.LabelSelector) bool {
	return s != nil && len(s.MatchLabels)+len(s.MatchExpressions) == 0
}

func hasLabels(have, want map[string]string) bool {
	for key, value := range want {
		if got, ok := have[key]; !ok || got != value {
			return false
		}
	}
	return true
}

// selects reports whether a well-formed selector takes the labels.
func selects(s *metav1.LabelSelector, have map[string]string) bool {
	if s == nil || len(s.MatchExpressions) == 0 {
		return s != nil && hasLabels(have, s.MatchLabels)
	}
	parsed, err := metav1.LabelSelectorAsSelector(s)
	return err == nil && parsed.Matches(labels.Set(have))
}

// wellFormed checks the selector of a spec, and reports whether it can be used.
func wellFormed(spec place, s *metav1.LabelSelector) bool {
	before := spec.complaints()
	spec.in("selector").selector(s)
	return spec.complaints() == before
}

// ownSelector checks the selector by which a workload finds its pods.
func ownSelector(spec place, s *metav1.LabelSelector, kind string) (usable bool) {
	if s == nil {
		spec.in("selector").required("")
	}
	usable = wellFormed(spec, s)
	if isEmpty(s) {
		spec.in("selector").invalid(s, "empty selector is invalid for "+kind)
	}
	return usable
}

func selectsTemplate(spec place, s *metav1.LabelSelector, t *corev1.PodTemplateSpec) {
	if !selects(s, t.Labels) {
		spec.in("template").in("metadata").in("labels").invalid(t.Labels, selectorMismatch)
	}
}

// replicated checks what a Deployment and a ReplicaSet have in common.
func replicated(spec place, s *metav1.LabelSelector, t, old *corev1.PodTemplateSpec) {
	if !ownSelector(spec, s, "deployment") {
		spec.in("selector").invalid(s, "invalid label selector")
		return
	}
	selectsTemplate(spec, s, t)
	template(spec.in("template"), t, old)
	runsForever(spec.in("template").in("spec"), &t.Spec, "ReplicaSet")
}

func replicationController(root place, rc, old *corev1.ReplicationController) {
	p, spec := root.in("spec"), &rc.Spec
	nonNegative(p.in("minReadySeconds"), spec.MinReadySeconds)
	if len(spec.Selector) == 0 {
		p.in("selector").required("")
	}
	nonNegativeIfSet(p.in("replicas"), spec.Replicas)
	if spec.Template == nil {
		p.in("template").required("")
		return
	}
	selectsTemplate(p, &metav1.LabelSelector{MatchLabels: spec.Selector}, spec.Template)
	var oldTemplate *corev1.PodTemplateSpec
	if old != nil {
		oldTemplate = old.Spec.Template
	}
	template(p.in("template"), spec.Template, oldTemplate)
	runsForever(p.in("template").in("spec"), &spec.Template.Spec, "ReplicationController")
}

func replicaSet(root place, rs, old *appsv1.ReplicaSet) {
	p, spec := root.in("spec"), &rs.Spec
	nonNegativeIfSet(p.in("replicas"), spec.Replicas)
	nonNegative(p.in("minReadySeconds"), spec.MinReadySeconds)
	if old == nil {
		replicated(p, spec.Selector, &spec.Template, nil)
		return
	}
	replicated(p, spec.Selector, &spec.Template, &old.Spec.Template)
	immutable(p.in("selector"), &spec.Selector, &old.Spec.Selector)
}

func deployment(root place, d, old *appsv1.Deployment) {
	p, spec := root.in("spec"), &d.Spec
	var oldTemplate *corev1.PodTemplateSpec
	if old != nil {
		oldTemplate = &old.Spec.Template
	}
	nonNegativeIfSet(p.in("replicas"), spec.Replicas)
	replicated(p, spec.Selector, &spec.Template, oldTemplate)
	deploymentStrategy(p.in("strategy"), &spec.Strategy)
	nonNegative(p.in("minReadySeconds"), spec.MinReadySeconds)
	nonNegativeIfSet(p.in("revisionHistoryLimit"), spec.RevisionHistoryLimit)
	if deadline := spec.ProgressDeadlineSeconds; deadline != nil {
		nonNegative(p.in("progressDeadlineSeconds"), *deadline)
		if *deadline <= spec.MinReadySeconds {
			p.in("progressDeadlineSeconds").invalid(*deadline, "must be greater than minReadySeconds")
		}
	}
	if old != nil {
		immutable(p.in("selector"), &spec.Selector, &old.Spec.Selector)
	}
}

func deploymentStrategy(p place, strategy *appsv1.DeploymentStrategy) {
	rolling, at := strategy.RollingUpdate, p.in("rollingUpdate")
	switch {
	case strategy.Type != appsv1.RecreateDeploymentStrategyType && strategy.Type != appsv1.RollingUpdateDeploymentStrategyType:
		p.add(field.NotSupported(p.path, shown(strategy), []string{"Recreate", "RollingUpdate"}))
	case rolling == nil:
	case strategy.Type == appsv1.RecreateDeploymentStrategyType:
		at.forbidden("may not be specified when strategy `type` is 'Recreate'")
	default:
		at.in("maxUnavailable").countOrPercent(rolling.MaxUnavailable)
		at.in("maxSurge").countOrPercent(rolling.MaxSurge)
		if amount(rolling.MaxUnavailable) == 0 && amount(rolling.MaxSurge) == 0 {
			at.in("maxUnavailable").invalid(rolling.MaxUnavailable, "may not be 0 when `maxSurge` is 0")
		}
		at.in("maxUnavailable").atMostAll(rolling.MaxUnavailable)
	}
}

func daemonSet(root place, ds, old *appsv1.DaemonSet) {
	p, spec := root.in("spec"), &ds.Spec
	var oldTemplate *corev1.PodTemplateSpec
	if old != nil {
		oldTemplate = &old.Spec.Template
		immutable(p.in("selector"), &spec.Selector, &old.Spec.Selector)
	}
	if wellFormed(p, spec.Selector) {
		selectsTemplate(p, spec.Selector, &spec.Template)
	}
	if isEmpty(spec.Selector) {
		p.in("selector").invalid(spec.Selector, "empty selector is invalid for daemonset")
	}
	template(p.in("template"), &spec.Template, oldTemplate)
	runsForever(p.in("template").in("spec"), &spec.Template.Spec, "DaemonSet")
	nonNegative(p.in("minReadySeconds"), spec.MinReadySeconds)
	daemonSetStrategy(p.in("updateStrategy"), &spec.UpdateStrategy)
	nonNegativeIfSet(p.in("revisionHistoryLimit"), spec.RevisionHistoryLimit)
}

func daemonSetStrategy(p place, strategy *appsv1.DaemonSetUpdateStrategy) {
	rolling, at := strategy.RollingUpdate, p.in("rollingUpdate")
	switch {
	case strategy.Type == appsv1.OnDeleteDaemonSetStrategyType:
	case strategy.Type != appsv1.RollingUpdateDaemonSetStrategyType:
		p.add(field.NotSupported(p.path, shown(strategy), []string{"RollingUpdate", "OnDelete"}))
	case rolling == nil:
		at.required("")
	default:
		at.in("maxUnavailable").countOrPercent(rolling.MaxUnavailable)
		at.in("maxSurge").countOrPercent(rolling.MaxSurge)
		at.in("maxUnavailable").atMostAll(rolling.MaxUnavailable)
		at.in("maxSurge").atMostAll(rolling.MaxSurge)
		switch count(amount(rolling.MaxUnavailable) != 0, amount(rolling.MaxSurge) != 0) {
		case 0:
			at.in("maxUnavailable").required("cannot be 0 when maxSurge is 0")
		case 2:
			at.in("maxSurge").invalid(rolling.MaxSurge, "may not be set when maxUnavailable is non-zero")
		}
	}
}

func statefulSet(root place, s, old *appsv1.StatefulSet) {
	p, spec := root.in("spec"), &s.Spec
	if policy := spec.PodManagementPolicy; policy != appsv1.OrderedReadyPodManagement && policy != appsv1.ParallelPodManagement {
		p.in("podManagementPolicy").invalid(policy, "must be 'OrderedReady' or 'Parallel'")
	}
	statefulSetStrategy(p.in("updateStrategy"), &spec.UpdateStrategy)
	if policy, at := spec.PersistentVolumeClaimRetentionPolicy, p.in("persistentVolumeClaimRetentionPolicy"); policy != nil {
		oneOf(at.in("whenDeleted"), policy.WhenDeleted, "Retain", "Delete")
		oneOf(at.in("whenScaled"), policy.WhenScaled, "Retain", "Delete")
	}
	if old == nil {
		for i := range spec.VolumeClaimTemplates {
			claimSpec(p.in("volumeClaimTemplates").at(i).in("spec"), &spec.VolumeClaimTemplates[i].Spec)
		}
	}
	nonNegativeIfSet(p.in("replicas"), spec.Replicas)
	nonNegative(p.in("minReadySeconds"), spec.MinReadySeconds)
	if spec.Ordinals != nil {
		nonNegative(p.in("ordinals.start"), spec.Ordinals.Start)
	}
	if old == nil && spec.ServiceName != "" {
		p.in("serviceName").dnsLabel(spec.ServiceName)
	}
	if ownSelector(p, spec.Selector, "statefulset") {
		selectsTemplate(p, spec.Selector, &spec.Template)
		if old != nil && equal.Shallow(&spec.Template.Spec, &old.Spec.Template.Spec) {
			template(p.in("template"), &spec.Template, &old.Spec.Template)
		} else {
			template(p.in("template"), withClaimVolumes(spec), nil)
		}
	} else {
		p.in("selector").invalid(spec.Selector, "")
	}
	runsForever(p.in("template").in("spec"), &spec.Template.Spec, "StatefulSet")
	if old != nil && !keepsIdentity(spec, &old.Spec) {
		p.forbidden("updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', " +
			"'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden")
	}
}

func keepsIdentity(spec, old *appsv1.StatefulSetSpec) bool {
	return spec.ServiceName == old.ServiceName && spec.PodManagementPolicy == old.PodManagementPolicy &&
		same(&spec.Selector, &old.Selector) && same(&spec.VolumeClaimTemplates, &old.VolumeClaimTemplates)
}

// withClaimVolumes returns the template as its pods will be: with a volume for
// each claim, and with a hostname and subdomain that the controller chooses.
func withClaimVolumes(spec *appsv1.StatefulSetSpec) *corev1.PodTemplateSpec {
	t := spec.Template
	t.Spec.Hostname, t.Spec.Subdomain, t.Spec.Volumes = "", "", nil
	var claimed set[string]
	for i := range spec.VolumeClaimTemplates {
		if name := spec.VolumeClaimTemplates[i].Name; !claimed.repeats(name) {
			source := corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: name}}
			t.Spec.Volumes = append(t.Spec.Volumes, corev1.Volume{Name: name, VolumeSource: source})
		}
	}
	own := slices.DeleteFunc(slices.Clone(spec.Template.Spec.Volumes), func(v corev1.Volume) bool { return claimed.has(v.Name) })
	t.Spec.Volumes = append(t.Spec.Volumes, own...)
	return &t
}

func statefulSetStrategy(p place, strategy *appsv1.StatefulSetUpdateStrategy) {
	switch {
	case strategy.Type != appsv1.OnDeleteStatefulSetStrategyType && strategy.Type != appsv1.RollingUpdateStatefulSetStrategyType:
		p.invalid(strategy, "must be 'RollingUpdate' or 'OnDelete'")
	case strategy.RollingUpdate == nil:
	case strategy.Type == appsv1.OnDeleteStatefulSetStrategyType:
		rolling := *strategy.RollingUpdate
		rolling.Partition = ptr.To(orZero(rolling.Partition))
		p.in("rollingUpdate").invalid(rolling, "only allowed for updateStrategy 'RollingUpdate'")
	default:
		nonNegativeIfSet(p.in("rollingUpdate").in("partition"), strategy.RollingUpdate.Partition)
	}
}

func controllerRevision(root place, r, old *appsv1.ControllerRevision) {
	nonNegative(root.in("revision"), r.Revision)
	if r.Data.Raw == nil && r.Data.Object == nil {
		root.in("data").required("data is mandatory")
	}
	if old != nil && !same(&r.Data, &old.Data) {
		root.in("data").invalid(json.RawMessage(r.Data.Raw), "field is immutable")
	}
}
