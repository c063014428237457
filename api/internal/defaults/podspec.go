package defaults

import (
	"math"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// podSpec fills in what pods and templates have in common.
func podSpec(spec *corev1.PodSpec) {
	fill(&spec.DNSPolicy, corev1.DNSClusterFirst)
	fill(&spec.RestartPolicy, corev1.RestartPolicyAlways)
	fill(&spec.SchedulerName, corev1.DefaultSchedulerName)
	point(&spec.SecurityContext, corev1.PodSecurityContext{})
	point(&spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)
	fill(&spec.ServiceAccountName, spec.DeprecatedServiceAccount)
	if spec.DeprecatedServiceAccount != spec.ServiceAccountName {
		spec.DeprecatedServiceAccount = spec.ServiceAccountName
	}
	drop(&spec.HostnameOverride)
	roundUp(spec.Overhead)
	if spec.Resources != nil {
		roundUp(spec.Resources.Limits, spec.Resources.Requests)
	}
	dropImageVolumes(spec)
	for i := range spec.Volumes {
		volume(&spec.Volumes[i].VolumeSource)
	}
	eachContainer(spec, container)
	// The only restart policy that a container can have is that of a sidecar.
	for i := range spec.Containers {
		drop(&spec.Containers[i].RestartPolicy)
	}
	for i := range spec.EphemeralContainers {
		drop(&spec.EphemeralContainers[i].RestartPolicy)
	}
	for i := range spec.InitContainers {
		if c := &spec.InitContainers[i]; c.RestartPolicy != nil && *c.RestartPolicy != corev1.ContainerRestartPolicyAlways {
			c.RestartPolicy = nil
		}
	}
}

func eachContainer(spec *corev1.PodSpec, visit func(*corev1.Container)) {
	for i := range spec.InitContainers {
		visit(&spec.InitContainers[i])
	}
	for i := range spec.Containers {
		visit(&spec.Containers[i])
	}
	for i := range spec.EphemeralContainers {
		visit((*corev1.Container)(&spec.EphemeralContainers[i].EphemeralContainerCommon))
	}
}

func container(c *corev1.Container) {
	if c.ImagePullPolicy == "" {
		c.ImagePullPolicy = pullPolicy(c.Image)
	}
	fill(&c.TerminationMessagePath, corev1.TerminationMessagePathDefault)
	fill(&c.TerminationMessagePolicy, corev1.TerminationMessageReadFile)
	if c.RestartPolicyRules != nil {
		c.RestartPolicyRules = nil
	}
	for i := range c.Ports {
		fill(&c.Ports[i].Protocol, corev1.ProtocolTCP)
	}
	for i := range c.Env {
		if from := c.Env[i].ValueFrom; from != nil {
			fieldRef(from.FieldRef)
			drop(&from.FileKeyRef)
		}
	}
	roundUp(c.Resources.Limits, c.Resources.Requests)
	probe(c.LivenessProbe)
	probe(c.ReadinessProbe)
	probe(c.StartupProbe)
	if hooks := c.Lifecycle; hooks != nil {
		hook(hooks.PostStart)
		hook(hooks.PreStop)
		if hooks.StopSignal != nil {
			hooks.StopSignal = nil
			if *hooks == (corev1.Lifecycle{}) {
				c.Lifecycle = nil
			}
		}
	}
}

const (
	hostLabel   = `[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?`
	registry    = `(` + hostLabel + `(\.` + hostLabel + `)*|\[[a-fA-F0-9:]+\])(:[0-9]+)?`
	pathSegment = `[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*`
	repository  = `(` + registry + `/)?` + pathSegment + `(/` + pathSegment + `)*`
	digest      = `@(sha256:[a-f0-9]{64}|sha384:[a-f0-9]{96}|sha512:[a-f0-9]{128})`
)

var latestImage = regexp.MustCompile(`^` + repository + `(:latest(` + digest + `)?)?$`)

// pullPolicy is Always for a well-formed image whose tag is, or defaults to, latest.
func pullPolicy(image string) corev1.PullPolicy {
	name := image[strings.LastIndexByte(image, '/')+1:]
	mayBeLatest := !strings.Contains(name, ":") || strings.Contains(name, ":latest")
	if mayBeLatest && latestImage.MatchString(image) {
		return corev1.PullAlways
	}
	return corev1.PullIfNotPresent
}

func probe(p *corev1.Probe) {
	if p == nil {
		return
	}
	fill(&p.TimeoutSeconds, 1)
	fill(&p.PeriodSeconds, 10)
	fill(&p.SuccessThreshold, 1)
	fill(&p.FailureThreshold, 3)
	httpGet(p.HTTPGet)
	if p.GRPC != nil {
		point(&p.GRPC.Service, "")
	}
}

func hook(h *corev1.LifecycleHandler) {
	if h != nil {
		httpGet(h.HTTPGet)
	}
}

func httpGet(get *corev1.HTTPGetAction) {
	if get != nil {
		fill(&get.Path, "/")
		fill(&get.Scheme, corev1.URISchemeHTTP)
	}
}

func fieldRef(ref *corev1.ObjectFieldSelector) {
	if ref != nil {
		fill(&ref.APIVersion, "v1")
	}
}

// roundUp raises each quantity to a whole number of thousandths. It also caps
// one such as 1e999999999, on which arithmetic would not end.
func roundUp(lists ...corev1.ResourceList) {
	for _, list := range lists {
		if len(list) == 0 {
			continue
		}
		for name, quantity := range list {
			if size := quantity.AsApproximateFloat64(); math.IsInf(size, 0) || math.IsNaN(size) {
				list[name] = *resource.NewQuantity(int64(quantity.Sign())*math.MaxInt64, resource.DecimalSI)
			} else if exact := quantity.RoundUp(resource.Milli); !exact {
				list[name] = quantity
			}
		}
	}
}

// dropImageVolumes removes volumes of the gated type image, and their mounts.
func dropImageVolumes(spec *corev1.PodSpec) {
	dropped := map[string]bool{}
	for i := range spec.Volumes {
		if spec.Volumes[i].Image != nil {
			dropped[spec.Volumes[i].Name] = true
		}
	}
	if len(dropped) == 0 {
		return
	}
	spec.Volumes = slices.DeleteFunc(slices.Clone(spec.Volumes), func(v corev1.Volume) bool { return v.Image != nil })
	isDropped := func(m corev1.VolumeMount) bool { return dropped[m.Name] }
	eachContainer(spec, func(c *corev1.Container) {
		if slices.ContainsFunc(c.VolumeMounts, isDropped) {
			c.VolumeMounts = slices.DeleteFunc(slices.Clone(c.VolumeMounts), isDropped)
		}
	})
}
