// Package crd does what an API server does with CustomResourceDefinitions and their objects.
//
// [Default] and [Validate] judge a definition. [Compile] turns one of its versions into a [Schema],
// which prunes, defaults and validates objects. Faults carry the real server's paths and messages,
// in a total order. Those paths name spec.validation, spec.subresources and the like wherever all
// versions agree, as the real server's do.
//
// Not modelled: CEL rules, which are neither compiled nor evaluated, and conversion webhooks,
// which are never called. [Unsimulated] names those that a definition holds. A default that makes
// an embedded resource's metadata invalid is refused in each object, and not in the definition.
package crd

import (
	"cmp"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Default fills in the singular name, the list kind, the conversion strategy and, if there are
// none, the stored versions.
func Default(def *apiextensionsv1.CustomResourceDefinition) {
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(def)
}

// Unsimulated names what def holds that would have an effect in a real cluster and has none here.
func Unsimulated(def *apiextensionsv1.CustomResourceDefinition) []string {
	var names []string
	if c := def.Spec.Conversion; c != nil && c.Strategy == apiextensionsv1.WebhookConverter {
		names = append(names, "spec.conversion.webhook")
	}
	if anyVersion(def, hasRules) {
		names = append(names, "x-kubernetes-validations")
	}
	return names
}

// sorted gives a total order to faults that libraries found by walking maps.
func sorted(errs field.ErrorList) field.ErrorList {
	slices.SortFunc(errs, func(a, b *field.Error) int {
		if order := cmp.Compare(a.Field, b.Field); order != 0 {
			return order
		}
		return cmp.Compare(a.ErrorBody(), b.ErrorBody())
	})
	return errs
}

// faults collects what a series of checks finds.
type faults field.ErrorList

func (f *faults) add(errs ...*field.Error) { *f = append(*f, errs...) }

func (f *faults) forbidIf(broken bool, path *field.Path, detail string) {
	if broken {
		f.add(field.Forbidden(path, detail))
	}
}

func (f *faults) requireIf(missing bool, path *field.Path, detail string) {
	if missing {
		f.add(field.Required(path, detail))
	}
}

func (f *faults) invalidIf(broken bool, path *field.Path, value any, detail string) {
	if broken {
		f.add(field.Invalid(path, value, detail))
	}
}

func (f *faults) oneOf(path *field.Path, value string, supported ...string) {
	if !slices.Contains(supported, value) {
		f.add(field.NotSupported(path, value, supported))
	}
}
