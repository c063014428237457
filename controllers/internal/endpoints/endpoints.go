// Package endpoints lists the pods behind each Service, in three loops as in
// Kubernetes: one writes EndpointSlices, one the older Endpoints, and one mirrors
// into slices the Endpoints that a user wrote for a Service with no selector.
//
// A change to a pod costs one slice of at most 100 endpoints, and one Endpoints of
// at most 1,000, whatever the Service's size and however many Services there are.
//
// Slices that a user edits or deletes, and Endpoints that a user deletes, are repaired
// at once. As in Kubernetes, edited Endpoints and a node's new zone wait for the next
// change to the Service or its pods.
//
// Pods have IPv4 addresses only. Topology hints and the last-change-trigger-time
// annotation are not modelled.
package endpoints

import (
	"maps"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/internal/traffic/matcher"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// selects reports whether a Service's endpoints come from pods.
func selects(service *corev1.Service) bool {
	return len(service.Spec.Selector) > 0 && service.Spec.Type != corev1.ServiceTypeExternalName
}

// A selection knows which Services select which pods.
type selection struct{ matcher.Matcher }

// observeService reports whether a Service selects pods after a change.
func (s *selection) observeService(change *api.Change) bool {
	service := change.Object.(*corev1.Service)
	if change.Deleted() || !selects(service) {
		s.Delete(change.ID)
		return false
	}
	if old, _ := change.Old.(*corev1.Service); old == nil || !selects(old) || !equal.Labels(old.Spec.Selector, service.Spec.Selector) {
		s.Set(change.ID, change.Namespace, selector.FromMap(service.Spec.Selector))
	}
	return true
}

// observePod returns the Services that listed a pod before a change, and those that
// list it after. Both are empty if the change does not show in an endpoint.
func (s *selection) observePod(change *api.Change) (before, after []store.ID) {
	old, pod := workload.Versions(change)
	if addressed(old) {
		before = s.Matching(old.Namespace, old.Labels)
	}
	if addressed(pod) {
		after = s.Matching(pod.Namespace, pod.Labels)
	}
	if len(before) > 0 && len(after) > 0 && old.Status.PodIP == pod.Status.PodIP && old.Spec.NodeName == pod.Spec.NodeName &&
		pods.Ready(old) == pods.Ready(pod) && pods.Active(old) == pods.Active(pod) && equal.Labels(old.Labels, pod.Labels) {
		return nil, nil
	}
	return before, after
}

func addressed(pod *corev1.Pod) bool {
	return pod != nil && pod.Status.PodIP != "" && !pods.Finished(pod) && !strings.Contains(pod.Status.PodIP, ":")
}

// selected returns the query for the pods that a Service lists.
func selected(service *corev1.Service) store.Query {
	return store.Query{
		Collection: api.Pods.Collection, Namespace: service.Namespace, Labels: selector.FromMap(service.Spec.Selector),
		Where: func(obj store.Object) bool { return addressed(obj.(*corev1.Pod)) },
	}
}

// portsOf returns a Service's ports as a pod has them, without those whose name it lacks.
func portsOf(service *corev1.Service, pod *corev1.Pod) (ports []corev1.EndpointPort) {
	for i := range service.Spec.Ports {
		port := &service.Spec.Ports[i]
		if number, ok := targetPort(port, pod); ok {
			ports = append(ports, corev1.EndpointPort{Name: port.Name, Port: number, Protocol: port.Protocol, AppProtocol: port.AppProtocol})
		}
	}
	return ports
}

func targetPort(port *corev1.ServicePort, pod *corev1.Pod) (int32, bool) {
	if port.TargetPort.Type == intstr.Int {
		return port.TargetPort.IntVal, true
	}
	for container := range metrics.Containers(pod) {
		for _, declared := range container.Ports {
			if declared.Name == port.TargetPort.StrVal && declared.Protocol == port.Protocol {
				return declared.ContainerPort, true
			}
		}
	}
	return 0, false
}

// keyOf is equal for equal lists of ports.
func keyOf(ports ...corev1.EndpointPort) string {
	var key []byte
	for _, port := range ports {
		key = append(append(key, port.Name...), ' ')
		key = append(strconv.AppendInt(key, int64(port.Port), 10), port.Protocol...)
		key = append(append(append(key, ' '), ptr.Deref(port.AppProtocol, "")...), ' ')
	}
	return string(key)
}

// hostnameOf returns a pod's name in a Service's domain, which it has only if that is its subdomain.
func hostnameOf(service *corev1.Service, pod *corev1.Pod) string {
	if pod.Spec.Subdomain == service.Name {
		return pod.Spec.Hostname
	}
	return ""
}

func referenceTo(pod *corev1.Pod) *corev1.ObjectReference {
	return &corev1.ObjectReference{Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID}
}

// pointer returns nil for the empty string.
func pointer(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// labelsFor returns a Service's labels with a loop's own, and the mark of a headless Service.
func labelsFor(service *corev1.Service, own map[string]string) map[string]string {
	labels := make(map[string]string, len(service.Labels)+len(own)+1)
	maps.Copy(labels, service.Labels)
	maps.Copy(labels, own)
	if delete(labels, corev1.IsHeadlessService); service.Spec.ClusterIP == corev1.ClusterIPNone {
		labels[corev1.IsHeadlessService] = ""
	}
	return labels
}

func findService(env *controllers.Env, namespace, name string) (store.ID, *corev1.Service) {
	entry, exists := env.Store().Find(api.Services.Collection, namespace, name)
	if !exists {
		return 0, nil
	}
	return entry.ID, entry.Object.(*corev1.Service)
}

// worthRetrying drops the refusal of a namespace that is being deleted.
func worthRetrying(err error) error {
	if apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return nil
	}
	return err
}
