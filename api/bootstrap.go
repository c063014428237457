package api

import (
	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/kubetick/kubetick/store"
)

func (s *Server) bootstrap() {
	named := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Name: name} }
	for _, obj := range []store.Object{
		&corev1.Namespace{ObjectMeta: named(metav1.NamespaceDefault)},
		&corev1.Namespace{ObjectMeta: named(metav1.NamespaceSystem)},
		&corev1.Namespace{ObjectMeta: named(metav1.NamespacePublic)},
		&corev1.Namespace{ObjectMeta: named(corev1.NamespaceNodeLease)},
		&schedulingv1.PriorityClass{ObjectMeta: named("system-cluster-critical"), Value: 2_000_000_000},
		&schedulingv1.PriorityClass{ObjectMeta: named("system-node-critical"), Value: 2_000_001_000},
		&corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Name: "kubernetes", Labels: map[string]string{"component": "apiserver", "provider": "kubernetes"}},
			Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Name: "https", Port: 443, TargetPort: intstr.FromInt32(6443)}}},
		},
	} {
		if _, err := s.Create(obj, Options{Manager: "kube-apiserver", BuiltIn: true}); err != nil {
			panic(err)
		}
	}
}
