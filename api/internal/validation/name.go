package validation

import (
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubetick/kubetick/internal/object/lastapplied"
)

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
