package api

import (
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api/internal/crd"
	"github.com/kubetick/kubetick/api/internal/validation"
	"github.com/kubetick/kubetick/store"
)

// A customKind is what one version of a CustomResourceDefinition adds to a [Kind].
type customKind struct {
	definition *apiextensionsv1.CustomResourceDefinition
	version    *apiextensionsv1.CustomResourceDefinitionVersion
	schema     *crd.Schema
	selectable []string
	scale      struct{ wanted, present, selector []string }
}

// Definition returns the definition and the version that a custom kind comes from, or nils for a built-in kind.
func (k *Kind) Definition() (*apiextensionsv1.CustomResourceDefinition, *apiextensionsv1.CustomResourceDefinitionVersion) {
	if k.custom == nil {
		return nil, nil
	}
	return k.custom.definition, k.custom.version
}

// prepareDefinition establishes a definition at once, where Kubernetes takes a moment.
func (s *Server) prepareDefinition(def *apiextensionsv1.CustomResourceDefinition) {
	crd.Default(def)
	def.Status.AcceptedNames = def.Spec.Names
	for _, v := range def.Spec.Versions {
		if v.Storage {
			def.Status.StoredVersions = including(def.Status.StoredVersions, v.Name)
		}
	}
	s.setDefinitionCondition(def, apiextensionsv1.NamesAccepted, "NoConflicts", "no conflicts found")
	s.setDefinitionCondition(def, apiextensionsv1.Established, "InitialNamesAccepted", "the initial names have been accepted")
}

func (s *Server) setDefinitionCondition(def *apiextensionsv1.CustomResourceDefinition, kind apiextensionsv1.CustomResourceDefinitionConditionType, reason, message string) {
	if !slices.ContainsFunc(def.Status.Conditions, func(c apiextensionsv1.CustomResourceDefinitionCondition) bool { return c.Type == kind }) {
		def.Status.Conditions = append(slices.Clip(def.Status.Conditions), apiextensionsv1.CustomResourceDefinitionCondition{
			Type: kind, Status: apiextensionsv1.ConditionTrue, LastTransitionTime: s.Stamp(), Reason: reason, Message: message,
		})
	}
}

// followDefinition makes the catalog agree with a definition that was written.
func (s *Server) followDefinition(change *store.Change) {
	def := change.Object.(*apiextensionsv1.CustomResourceDefinition)
	if change.Deleted() {
		s.dropInstances(def)
		s.kinds = s.kinds.with(def.Name, nil, nil)
		return
	}
	served, stored := kindsOf(def)
	s.kinds = s.kinds.with(def.Name, served, stored)
}

// dropInstances removes what is left when a definition's finalizer was taken off by hand, since no kind could reach it.
func (s *Server) dropInstances(def *apiextensionsv1.CustomResourceDefinition) {
	for _, entry := range s.store.List(store.Query{Collection: def.Name}) {
		change, _ := s.store.Delete(entry.ID)
		s.committed(s.KindIn(def.Name), change, &Options{BuiltIn: true})
	}
}

// kindsOf returns a definition's served versions, the preferred first, and the stored one, which need not be served.
func kindsOf(def *apiextensionsv1.CustomResourceDefinition) (served []*Kind, stored *Kind) {
	for i := range def.Spec.Versions {
		v := &def.Spec.Versions[i]
		k := customVersion(def, v)
		if v.Storage {
			stored = k
		}
		if v.Served {
			served = append(served, k)
		}
	}
	for _, k := range served {
		if k != stored {
			k.stored = stored
		}
	}
	slices.SortFunc(served, func(a, b *Kind) int { return version.CompareKubeAwareVersionStrings(b.Version, a.Version) })
	return served, stored
}

func customVersion(def *apiextensionsv1.CustomResourceDefinition, v *apiextensionsv1.CustomResourceDefinitionVersion) *Kind {
	compiled, err := crd.Compile(def, v.Name)
	if err != nil {
		panic(err) // The definition has been validated.
	}
	names, gv := def.Spec.Names, schema.GroupVersion{Group: def.Spec.Group, Version: v.Name}
	k := &Kind{
		GroupVersionKind: gv.WithKind(names.Kind), Resource: names.Plural, Singular: names.Singular, ShortNames: names.ShortNames,
		Categories: names.Categories, Namespaced: def.Spec.Scope == apiextensionsv1.NamespaceScoped, Collection: def.Name,
		typeMeta: metav1.TypeMeta{APIVersion: gv.String(), Kind: names.Kind}, hasGeneration: true,
		needsVersion: true, validation: validation.Rules[*unstructured.Unstructured]{},
		custom: &customKind{definition: def, version: v, schema: compiled},
	}
	for _, f := range v.SelectableFields {
		k.custom.selectable = append(k.custom.selectable, strings.TrimPrefix(f.JSONPath, "."))
	}
	if v.Subresources != nil {
		k.HasStatus, k.HasScale = v.Subresources.Status != nil, v.Subresources.Scale != nil
	}
	if k.HasScale {
		split := func(path string) []string { return strings.Split(strings.TrimPrefix(path, "."), ".") }
		from, paths := v.Subresources.Scale, &k.custom.scale
		paths.wanted, paths.present, paths.selector = split(from.SpecReplicasPath), split(from.StatusReplicasPath), split(ptr.Deref(from.LabelSelectorPath, ""))
	}
	return k
}
