package validation

import (
	appsv1 "k8s.io/api/apps/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/api/validation/path"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubetick/kubetick/internal/object/lastapplied"
)

// Name returns the rule for the names of objects of obj's kind.
func Name(obj runtime.Object) apivalidation.ValidateNameFunc {
	switch obj.(type) {
	case *corev1.Namespace, *appsv1.StatefulSet:
		return apivalidation.NameIsDNSLabel
	case *corev1.Service:
		return apivalidation.NameIsDNS1035Label
	case *rbacv1.Role, *rbacv1.ClusterRole, *rbacv1.RoleBinding, *rbacv1.ClusterRoleBinding,
		*corev1.Event, *policyv1.PodDisruptionBudget, *certificatesv1.CertificateSigningRequest, *networkingv1.IPAddress:
		return path.ValidatePathSegmentName
	}
	if obj.GetObjectKind().GroupVersionKind().GroupKind() == (schema.GroupKind{Group: "apiregistration.k8s.io", Kind: "APIService"}) {
		return path.ValidatePathSegmentName // The core group's is "v1.".
	}
	return subdomainName
}

// Labels checks an object's own labels.
func Labels(labels map[string]string) field.ErrorList {
	return inspect(func(root place) { root.in("metadata").in("labels").labels(labels) })
}

// Annotations checks an object's own annotations. The outline of a large manifest, which no user wrote, does not count towards their size.
func Annotations(annotations map[string]string) field.ErrorList {
	annotations = lastapplied.WithoutOutline(annotations)
	return inspect(func(root place) { root.in("metadata").in("annotations").annotations(annotations) })
}

func subdomainName(name string, prefix bool) []string {
	whole := name
	if prefix && len(name) > 1 && name[len(name)-1] == '-' {
		whole = name[:len(name)-1]
	}
	if isPlainSubdomain(whole) {
		return nil
	}
	return apivalidation.NameIsDNSSubdomain(name, prefix)
}
