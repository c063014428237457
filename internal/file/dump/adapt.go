package dump

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	netutils "k8s.io/utils/net"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/behavior"
)

// adapt rewrites what real components say in other words than the simulated ones.
func (d *Dump) adapt() error {
	for _, it := range d.items {
		switch obj := it.object.(type) {
		case *corev1.Pod:
			nameImages(obj.Spec.InitContainers, obj.Status.InitContainerStatuses)
			nameImages(obj.Spec.Containers, obj.Status.ContainerStatuses)
			continue
		case *corev1.Node:
			d.keepSilent(obj)
		case *corev1.Service:
			d.keepToIPv4(obj)
		case *batchv1.Job:
			d.finishCounting(obj)
		case *appsv1.ControllerRevision:
			if err := respell(obj); err != nil {
				return it.source.Wrap(err)
			}
		}
		if _, spec, _ := api.PodTemplate(it.object); spec != nil && len(spec.ReadinessGates) > 0 && metav1.GetControllerOf(it.object) == nil {
			d.notes.add("new pods will wait for readiness gates that nothing here opens", it.kind.Kind+" "+qualified(it.namespace, it.name))
		}
	}
	return nil
}

// nameImages undoes a runtime's expansion of image names, which would read as a change of image.
func nameImages(containers []corev1.Container, statuses []corev1.ContainerStatus) {
	images := make(map[string]string, len(containers))
	for i := range containers {
		images[containers[i].Name] = containers[i].Image
	}
	for i := range statuses {
		statuses[i].Image = images[statuses[i].Name]
	}
}

// keepSilent marks a node whose kubelet was not answering, or its simulated one would.
func (d *Dump) keepSilent(node *corev1.Node) {
	if slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionUnknown
	}) {
		metav1.SetMetaDataAnnotation(&node.ObjectMeta, behavior.Down, "true")
		d.notes.add("nodes that are unreachable in the dump stay down until they are recovered", node.Name)
	}
}

func (d *Dump) keepToIPv4(service *corev1.Service) {
	spec := &service.Spec
	anyFamily := spec.ClusterIP == corev1.ClusterIPNone && len(spec.Selector) == 0
	if anyFamily || !slices.Contains(spec.IPFamilies, corev1.IPv6Protocol) {
		return
	}
	spec.IPFamilies, spec.IPFamilyPolicy = []corev1.IPFamily{corev1.IPv4Protocol}, ptr.To(corev1.IPFamilyPolicySingleStack)
	if spec.ClusterIP, spec.ClusterIPs = "", slices.DeleteFunc(spec.ClusterIPs, netutils.IsIPv6String); len(spec.ClusterIPs) > 0 {
		spec.ClusterIP = spec.ClusterIPs[0]
	}
	d.notes.add("IPv6 is not simulated, so these Services have only an IPv4 address", qualified(service.Namespace, service.Name))
}

// finishCounting counts the pods that a Job had let go and not yet counted. The loop counts those that it still holds.
func (d *Dump) finishCounting(job *batchv1.Job) {
	uncounted := job.Status.UncountedTerminatedPods
	if uncounted == nil {
		return
	}
	released := func(uids []types.UID) (n int32) {
		for _, uid := range uids {
			if pod := d.byUID[uid]; pod == nil || !slices.Contains(pod.object.GetFinalizers(), batchv1.JobTrackingFinalizer) {
				n++
			}
		}
		return n
	}
	job.Status.Succeeded += released(uncounted.Succeeded)
	job.Status.Failed += released(uncounted.Failed)
	*uncounted = batchv1.UncountedTerminatedPods{}
}
