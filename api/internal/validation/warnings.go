package validation

import (
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	syntax "k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// note adds a warning. They travel as complaints that have only a detail.
func (p place) note(text string) { p.add(&field.Error{Detail: text}) }

func (p place) warn(text string) { p.note(p.path.String() + ": " + text) }

func barePodWarnings(root place, p *corev1.Pod) {
	if !isDNSLabel(p.Name) {
		root.in("metadata").in("name").warn(fmt.Sprint("this is used in the Pod's hostname, ", surprising, syntax.IsDNS1123Label(p.Name)))
	}
	podWarnings(root.in("spec"), &p.Spec)
}

func podTemplateWarnings(root place, t *corev1.PodTemplate) {
	podWarnings(root.in("template").in("spec"), &t.Template.Spec)
}

func workloadWarnings(root place, name string, t *corev1.PodTemplateSpec) {
	hostnameWarning(root, name)
	if t != nil {
		podWarnings(root.in("spec").in("template").in("spec"), &t.Spec)
	}
}

func replicationControllerWarnings(root place, rc *corev1.ReplicationController) {
	workloadWarnings(root, rc.Name, rc.Spec.Template)
}

func replicaSetWarnings(root place, rs *appsv1.ReplicaSet) {
	workloadWarnings(root, rs.Name, &rs.Spec.Template)
}

func deploymentWarnings(root place, d *appsv1.Deployment) {
	workloadWarnings(root, d.Name, &d.Spec.Template)
}

func jobWarnings(root place, j *batchv1.Job) { workloadWarnings(root, j.Name, &j.Spec.Template) }

func daemonSetWarnings(root place, set *appsv1.DaemonSet) {
	podWarnings(root.in("spec").in("template").in("spec"), &set.Spec.Template.Spec)
}

func statefulSetWarnings(root place, set *appsv1.StatefulSet) {
	workloadWarnings(root, set.Name, &set.Spec.Template)
	spec := root.in("spec")
	if orZero(set.Spec.RevisionHistoryLimit) < 0 {
		spec.in("revisionHistoryLimit").warn("a negative value retains all historical revisions; a value >= 0 is recommended")
	}
	for i := range set.Spec.VolumeClaimTemplates {
		claimWarnings(spec.in("volumeClaimTemplates").at(i), &set.Spec.VolumeClaimTemplates[i].Spec)
	}
}

func cronJobWarnings(root place, c *batchv1.CronJob) {
	hostnameWarning(root, c.Name)
	podWarnings(root.in("spec").in("jobTemplate").in("spec").in("template").in("spec"), &c.Spec.JobTemplate.Spec.Template.Spec)
}

func bareClaimWarnings(root place, c *corev1.PersistentVolumeClaim) {
	claimWarnings(root.in("spec"), &c.Spec)
}

func persistentVolumeWarnings(root place, v *corev1.PersistentVolume) {
	if v.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimRecycle {
		root.in("spec").in("persistentVolumeReclaimPolicy").warn("The Recycle reclaim policy is deprecated. Instead, the recommended approach is to use dynamic provisioning.")
	}
}

func endpointsWarnings(root place, _ *corev1.Endpoints) { //nolint:staticcheck // Deprecated, and still served.
	root.note("v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice")
}

func ingressWarnings(root place, in *networkingv1.Ingress) {
	if _, ok := in.Annotations[ingressClassAnnotation]; ok && in.Spec.IngressClassName == nil {
		root.note(fmt.Sprintf("annotation %q is deprecated, please use 'spec.ingressClassName' instead", ingressClassAnnotation))
	}
}

const surprising = "which can result in surprising behavior; a DNS label is recommended: "

func hostnameWarning(root place, name string) {
	if !isDNSLabel(name) {
		root.in("metadata").in("name").warn(fmt.Sprint("this is used in Pod names and hostnames, ", surprising, syntax.IsDNS1123Label(name)))
	}
}

func serviceWarnings(root place, s *corev1.Service) {
	spec := &s.Spec
	const ignored = " is ignored for headless services"
	if spec.ClusterIP == corev1.ClusterIPNone {
		for _, f := range []optional{
			{"spec.loadBalancerIP", spec.LoadBalancerIP != ""}, {"spec.externalIPs", len(spec.ExternalIPs) > 0},
			{"spec.SessionAffinity", spec.SessionAffinity == corev1.ServiceAffinityClientIP},
		} {
			if f.isSet {
				root.note(f.name + ignored)
			}
		}
	}
	if named := spec.Type == corev1.ServiceTypeExternalName; named && len(spec.ExternalIPs) > 0 {
		root.note(`spec.externalIPs is ignored when spec.type is "ExternalName"`)
	} else if !named && spec.ExternalName != "" {
		root.note(`spec.externalName is ignored when spec.type is not "ExternalName"`)
	}
}

func claimWarnings(p place, spec *corev1.PersistentVolumeClaimSpec) {
	wholeBytes(p.in("resources").in("requests"), spec.Resources.Requests, corev1.ResourceStorage)
	wholeBytes(p.in("resources").in("limits"), spec.Resources.Limits, corev1.ResourceStorage)
}

func wholeBytes(p place, list corev1.ResourceList, name corev1.ResourceName) {
	if amount, ok := list[name]; ok && amount.MilliValue()%1000 != 0 {
		p.key(string(name)).warn(fmt.Sprintf("fractional byte value %q is invalid, must be an integer", amount.String()))
	}
}

func podWarnings(p place, spec *corev1.PodSpec) {
	entries(p, spec.NodeSelector, func(key, _ string) {
		if advice := labelAdvice(key); advice != "" {
			p.in("nodeSelector").key(key).warn(advice)
		}
	})
	for i, term := range requiredNodeTerms(spec) {
		for j, r := range term.MatchExpressions {
			oldLabel(p.in("affinity").in("nodeAffinity").in(requiredTerms).in("nodeSelectorTerms").at(i).in("matchExpressions").at(j).in("key"), r.Key)
		}
	}
	for i, term := range orZero(orZero(spec.Affinity).NodeAffinity).PreferredDuringSchedulingIgnoredDuringExecution {
		for j, r := range term.Preference.MatchExpressions {
			at := p.in("affinity").in("nodeAffinity").in(preferredTerms).at(i).in("preference").in("matchExpressions").at(j)
			oldLabel(at.in("key"), r.Key)
			for k, value := range r.Values {
				if !isLabelValue(value) {
					at.in("values").at(k).warn(value + " is invalid, " + syntax.IsValidLabelValue(value)[0])
				}
			}
		}
	}
	for i, c := range spec.TopologySpreadConstraints {
		oldLabel(p.in("topologySpreadConstraints").at(i).in("topologyKey"), c.TopologyKey)
		nullSelector(p.in("topologySpreadConstraints").at(i), c.LabelSelector == nil)
	}
	for i := range spec.Volumes {
		volumeWarnings(p.in("volumes").at(i), &spec.Volumes[i].VolumeSource)
	}
	var addresses, secrets set[string]
	for i, alias := range spec.HostAliases {
		if addresses.repeats(alias.IP) {
			p.in("hostAliases").at(i).in("ip").warn(fmt.Sprintf("duplicate ip %q", alias.IP))
		}
	}
	for i, secret := range spec.ImagePullSecrets {
		if at := p.in("imagePullSecrets").at(i).in("name"); secret.Name == "" {
			at.warn(`invalid empty name ""`)
		} else if secrets.repeats(secret.Name) {
			at.warn(fmt.Sprintf("duplicate name %q", secret.Name))
		}
	}
	eachContainer(p, spec, containerWarnings)
	portWarnings(p, spec)
	if orZero(spec.TerminationGracePeriodSeconds) < 0 {
		p.in("terminationGracePeriodSeconds").warn("must be >= 0; negative values are invalid and will be treated as 1")
	}
	if a := spec.Affinity; a != nil {
		affinityWarnings(p.in("affinity").in("podAffinity"), orZero(a.PodAffinity))
		affinityWarnings(p.in("affinity").in("podAntiAffinity"), corev1.PodAffinity(orZero(a.PodAntiAffinity)))
	}
}

func volumeWarnings(p place, v *corev1.VolumeSource) {
	switch {
	case v.GitRepo != nil:
		p.in("gitRepo").warn("deprecated in v1.11, and disabled by default in v1.33+")
	case v.Glusterfs != nil:
		p.in("glusterfs").warn("deprecated in v1.25, non-functional in v1.26+")
	case v.CephFS != nil:
		p.in("cephfs").warn("deprecated in v1.28, non-functional in v1.31+")
	case v.RBD != nil:
		p.in("rbd").warn("deprecated in v1.28, non-functional in v1.31+")
	}
}

func affinityWarnings(p place, a corev1.PodAffinity) {
	for i, term := range a.RequiredDuringSchedulingIgnoredDuringExecution {
		nullSelector(p.in(requiredTerms).at(i), term.LabelSelector == nil)
	}
	for i, term := range a.PreferredDuringSchedulingIgnoredDuringExecution {
		nullSelector(p.in(preferredTerms).at(i).in("podAffinityTerm"), term.PodAffinityTerm.LabelSelector == nil)
	}
}

func nullSelector(p place, isNull bool) {
	if isNull {
		p.in("labelSelector").warn("a null labelSelector results in matching no pod")
	}
}

func oldLabel(p place, key string) {
	if advice := labelAdvice(key); advice != "" {
		p.warn(key + " is " + advice)
	}
}

// labelAdvice says what replaces a deprecated node label.
func labelAdvice(key string) string {
	switch key {
	case "beta.kubernetes.io/arch", "beta.kubernetes.io/os":
		return fmt.Sprintf("deprecated since v1.14; use %q instead", strings.TrimPrefix(key, "beta."))
	case corev1.LabelFailureDomainBetaRegion, corev1.LabelFailureDomainBetaZone:
		return fmt.Sprintf("deprecated since v1.17; use %q instead", strings.Replace(key, "failure-domain.beta", "topology", 1))
	case corev1.LabelInstanceType:
		return fmt.Sprintf("deprecated since v1.17; use %q instead", corev1.LabelInstanceTypeStable)
	case "node-role.kubernetes.io/master":
		return `use "node-role.kubernetes.io/control-plane" instead`
	}
	return ""
}

func containerWarnings(p place, c *corev1.Container) {
	for _, name := range [...]corev1.ResourceName{corev1.ResourceMemory, corev1.ResourceEphemeralStorage} {
		wholeBytes(p.in("resources").in("limits"), c.Resources.Limits, name)
		wholeBytes(p.in("resources").in("requests"), c.Resources.Requests, name)
	}
	var names set[string]
	for i := range c.Env {
		v := &c.Env[i]
		// A variable that builds on its earlier self hides nothing.
		if names.repeats(v.Name) && !strings.Contains(v.Value, "$("+v.Name+")") {
			p.in("env").at(i).warn(fmt.Sprintf("hides previous definition of %q, which may be dropped when using apply", v.Name))
		}
	}
}

func portWarnings(spec place, pod *corev1.PodSpec) {
	byPort, byName := map[corev1.ContainerPort]*field.Path{}, map[string]*field.Path{}
	eachContainer(spec, pod, func(p place, c *corev1.Container) {
		for i, port := range c.Ports {
			at, name := p.in("ports").at(i), port.Name
			if port.HostIP != "" && port.HostPort == 0 {
				at.warn(fmt.Sprintf("hostIP set without hostPort: {Name:%s HostPort:0 ContainerPort:%d Protocol:%s HostIP:%s}",
					name, port.ContainerPort, port.Protocol, port.HostIP))
			}
			port.Name = ""
			inside := corev1.ContainerPort{ContainerPort: port.ContainerPort, Protocol: port.Protocol}
			if first, ok := byPort[port]; ok {
				at.warn("duplicate port definition with " + first.String())
			} else {
				if first, ok := byPort[inside]; ok {
					at.warn("overlapping port definition with " + first.String())
				}
				byPort[port] = at.path
			}
			if first, ok := byName[name]; ok {
				at.warn(fmt.Sprintf("duplicate port name %q with %s, services and probes that select ports by name will use %[2]s", name, first))
			} else if name != "" {
				byName[name] = at.path
			}
		}
	})
}
