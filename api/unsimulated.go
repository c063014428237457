package api

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/kubetick/kubetick/api/internal/crd"
	"github.com/kubetick/kubetick/store"
)

// Unsimulated names, in order, each kind or field that was written and that has
// an effect in a real cluster but none here, with the first object that used it.
func (s *Server) Unsimulated() (notes []string) {
	for what, first := range s.unsimulated.All() {
		notes = append(notes, what+" is stored but has no effect (first in "+first+")")
	}
	return notes
}

func (s *Server) noteUnsimulated(kind *Kind, entry store.Entry) {
	for _, what := range unsimulatedIn(kind, entry.Object) {
		if _, seen := s.unsimulated.Get(what); !seen {
			s.unsimulated.Set(what, kind.Qualified()+"/"+entry.Name)
		}
	}
}

var inertGroups = []string{
	"rbac.authorization.k8s.io", "networking.k8s.io", "admissionregistration.k8s.io", "apiregistration.k8s.io",
	"certificates.k8s.io", "flowcontrol.apiserver.k8s.io", "resource.k8s.io", "storage.k8s.io",
}

func unsimulatedIn(kind *Kind, obj store.Object) (found []string) {
	if kind == ResourceClaims {
		return []string{"a ResourceClaim's request for devices"}
	}
	if kind == CSIDrivers {
		return []string{"CSIDriver, apart from attachRequired,"}
	}
	if kind != StorageClasses && slices.Contains(inertGroups, kind.Group) {
		return []string{kind.Kind}
	}
	note := func(used bool, what string) {
		if used {
			found = append(found, what)
		}
	}
	switch o := obj.(type) {
	case *apiextensionsv1.CustomResourceDefinition:
		return crd.Unsimulated(o)
	case *corev1.Service:
		note(o.Spec.Type == corev1.ServiceTypeLoadBalancer, "a Service's load balancer")
		note(o.Spec.TrafficDistribution != nil, "trafficDistribution")
	case *corev1.Namespace:
		level := o.Labels["pod-security.kubernetes.io/enforce"]
		note(level != "" && level != "privileged", "the label pod-security.kubernetes.io/enforce")
	case *corev1.Secret:
		note(o.Type == corev1.SecretTypeServiceAccountToken, "a Secret of type "+string(o.Type))
	}
	if _, spec, _ := PodTemplate(obj); spec != nil {
		note(slices.ContainsFunc(spec.ResourceClaims, func(c corev1.PodResourceClaim) bool { return c.ResourceClaimName == nil }), "resourceClaimTemplateName")
		note(spec.SchedulerName != corev1.DefaultSchedulerName, "schedulerName (no loop binds such pods)")
	}
	return found
}
