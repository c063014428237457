package api

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubetick/kubetick/api/internal/crd"
	"github.com/kubetick/kubetick/api/internal/validation"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/store"
)

var (
	metadataPath   = field.NewPath("metadata")
	namePath       = metadataPath.Child("name")
	finalizersPath = metadataPath.Child("finalizers")
)

// validate checks a storable object, but not the parts that it shares with its old version.
func (s *Server) validate(version *Kind, obj, old store.Object, o *Options) error {
	kind := version.Stored()
	errs := validateMetadata(kind, obj, old)
	switch {
	case version.custom != nil && o.Subresource == "status":
		errs = append(errs, version.custom.schema.ValidateStatus(obj.(*unstructured.Unstructured), old.(*unstructured.Unstructured))...)
	case version.custom != nil:
		was, _ := old.(*unstructured.Unstructured)
		errs = append(errs, version.custom.schema.Validate(obj.(*unstructured.Unstructured), was)...)
	case o.Subresource == "status":
		errs = append(errs, kind.validation.Status(obj, old)...)
	case writesPodSpec(o.Subresource):
		errs = append(errs, podSpecRules[o.Subresource].Object(obj, old)...)
	case kind == CustomResourceDefinitions:
		was, _ := old.(*apiextensionsv1.CustomResourceDefinition)
		errs = append(errs, s.validateDefinition(obj.(*apiextensionsv1.CustomResourceDefinition), was)...)
	case kind == Pods && old != nil && equal.Deep(&obj.(*corev1.Pod).Spec, &old.(*corev1.Pod).Spec):
		if !equal.Labels(obj.GetAnnotations(), old.GetAnnotations()) {
			annotated := *obj.(*corev1.Pod)
			annotated.Spec = old.(*corev1.Pod).Spec // So that it is not checked again.
			errs = append(append(errs, kind.validation.Object(&annotated, old)...), validateBehavior(obj)...)
		}
	default:
		errs = append(append(errs, kind.validation.Object(obj, old)...), validateBehavior(obj)...)
		if o.Warn != nil && (old == nil || kind != Pods && !kind.sameBody(obj, old)) {
			o.warn(kind.validation.Warnings(obj)...)
		}
	}
	if len(errs) > 0 {
		return apierrors.NewInvalid(version.GroupKind(), obj.GetName(), distinct(errs))
	}
	return s.checkAgainstOthers(kind, obj, old)
}

func validateBehavior(obj store.Object) field.ErrorList {
	template, _, path := PodTemplate(obj)
	return behavior.Validate(obj, template, path)
}

func (s *Server) validateDefinition(def, old *apiextensionsv1.CustomResourceDefinition) field.ErrorList {
	errs := crd.Validate(def, old)
	if builtIn.byCollection[def.Name] != nil {
		errs = append(errs, field.Invalid(namePath, def.Name, "is a built-in resource"))
	}
	if other := s.KindFor(schema.GroupKind{Group: def.Spec.Group, Kind: def.Spec.Names.Kind}); other != nil && other.Collection != def.Name {
		errs = append(errs, field.Invalid(field.NewPath("spec", "names", "kind"), other.Kind, "is already in use by "+other.Collection))
	}
	return errs
}

var noMetadata = &corev1.Binding{}

func validateMetadata(kind *Kind, obj, old store.Object) (errs field.ErrorList) {
	if old == nil {
		errs, old = validateName(kind, obj), noMetadata
	} else if old.GetDeletionTimestamp() == nil {
		errs = validateNotDeleted(obj)
	}
	if labels := obj.GetLabels(); !equal.Labels(labels, old.GetLabels()) {
		errs = append(errs, validation.Labels(labels)...)
	}
	if annotations := obj.GetAnnotations(); !equal.Labels(annotations, old.GetAnnotations()) {
		errs = append(errs, validation.Annotations(annotations)...)
	}
	if owners, was := obj.GetOwnerReferences(), old.GetOwnerReferences(); !equal.Shallow(&owners, &was) {
		errs = append(errs, apivalidation.ValidateOwnerReferences(owners, metadataPath.Child("ownerReferences"))...)
	}
	if finalizers, was := obj.GetFinalizers(), old.GetFinalizers(); len(finalizers) > 0 && !slices.Equal(finalizers, was) {
		errs = append(errs, validateFinalizers(kind, finalizers)...)
		if old.GetDeletionTimestamp() != nil {
			errs = append(errs, apivalidation.ValidateNoNewFinalizers(finalizers, was, finalizersPath)...)
		}
	}
	return errs
}

func distinct(errs field.ErrorList) field.ErrorList {
	seen := map[string]bool{}
	return slices.DeleteFunc(errs, func(err *field.Error) bool {
		repeated := seen[err.Error()]
		seen[err.Error()] = true
		return repeated
	})
}

func validateName(kind *Kind, obj store.Object) (errs field.ErrorList) {
	if obj.GetName() == "" {
		return field.ErrorList{field.Required(namePath, "name or generateName is required")}
	}
	rule := kind.validation.Name
	if prefix := obj.GetGenerateName(); prefix != "" {
		for _, problem := range rule(prefix, true) {
			errs = append(errs, field.Invalid(metadataPath.Child("generateName"), prefix, problem))
		}
	}
	for _, problem := range rule(obj.GetName(), false) {
		errs = append(errs, field.Invalid(namePath, obj.GetName(), problem))
	}
	return errs
}

func validateNotDeleted(obj store.Object) (errs field.ErrorList) {
	if at := obj.GetDeletionTimestamp(); at != nil {
		errs = append(errs, field.Invalid(metadataPath.Child("deletionTimestamp"), at, apivalidation.FieldImmutableErrorMsg))
	}
	if grace := obj.GetDeletionGracePeriodSeconds(); grace != nil {
		errs = append(errs, field.Invalid(metadataPath.Child("deletionGracePeriodSeconds"), *grace, apivalidation.FieldImmutableErrorMsg))
	}
	return errs
}

func validateFinalizers(kind *Kind, finalizers []string) field.ErrorList {
	if !slices.ContainsFunc(finalizers, func(name string) bool { return !validation.IsPrefixedName(name) }) { // As those of a Job's many pods are.
		return nil
	}
	errs := apivalidation.ValidateFinalizers(finalizers, finalizersPath)
	if kind.Group != "" && kind.Group != "apps" && kind.Group != "batch" {
		return errs
	}
	standard := []string{string(corev1.FinalizerKubernetes), metav1.FinalizerOrphanDependents, metav1.FinalizerDeleteDependents}
	for i, name := range finalizers {
		if !strings.Contains(name, "/") && !slices.Contains(standard, name) {
			errs = append(errs, field.Invalid(finalizersPath.Index(i), name, "name is neither a standard finalizer name nor is it fully qualified"))
		}
	}
	return errs
}
