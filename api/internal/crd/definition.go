package crd

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

const maxWarningLength = 256

// Validate checks a defaulted definition, all but the generic rules for its metadata. On create
// old is nil. On update def must carry old's status: scope and kind are fixed once it is
// established, and a version that was ever stored cannot be dropped.
func Validate(def, old *apiextensionsv1.CustomResourceDefinition) field.ErrorList {
	path := field.NewPath("spec")
	var spec apiextensions.CustomResourceDefinitionSpec
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinitionSpec_To_apiextensions_CustomResourceDefinitionSpec(&def.Spec, &spec, nil); err != nil {
		return field.ErrorList{field.Invalid(path, field.OmitValueType{}, err.Error())}
	}
	var f faults
	f.invalidIf(old == nil && def.Name != "" && def.Name != spec.Names.Plural+"."+spec.Group,
		field.NewPath("metadata", "name"), def.Name, `must be spec.names.plural+"."+spec.group`)
	f.group(path.Child("group"), spec.Group)
	if spec.Scope == "" {
		f.add(field.Required(path.Child("scope"), ""))
	} else {
		f.oneOf(path.Child("scope"), string(spec.Scope), "Cluster", "Namespaced")
	}
	f.versions(path, &spec)
	f.names(path.Child("names"), spec.Names)
	f.sharedParts(path, &spec)
	f.conversion(path.Child("conversion"), &spec)
	if old != nil {
		f.fixedFields(path, def, old)
	}
	f.storedVersions(def)
	f.approval(def, old)
	if def.Spec.PreserveUnknownFields {
		at := path.Child("preserveUnknownFields")
		f.invalidIf(anyVersion(def, hasDefault), at, true, "must be false in order to use defaults in the schema")
		f.add(field.Invalid(at, true, "cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead"))
	}
	return field.ErrorList(f)
}

func (f *faults) group(path *field.Path, group string) {
	switch problems := validation.IsDNS1123Subdomain(group); {
	case group == "":
		f.add(field.Required(path, ""))
	case len(problems) > 0:
		f.add(field.Invalid(path, group, strings.Join(problems, ",")))
	case !strings.Contains(group, "."):
		f.add(field.Invalid(path, group, "should be a domain with at least one dot"))
	}
}

func (f *faults) label(path *field.Path, name string) {
	problems := validation.IsDNS1035Label(name)
	f.invalidIf(len(problems) > 0, path, name, strings.Join(problems, ","))
}

func (f *faults) kind(path *field.Path, kind string) {
	problems := validation.IsDNS1035Label(strings.ToLower(kind))
	f.invalidIf(len(problems) > 0, path, kind, "may have mixed case, but should otherwise match: "+strings.Join(problems, ","))
}

func (f *faults) names(path *field.Path, names apiextensions.CustomResourceDefinitionNames) {
	for _, name := range []struct {
		field, value string
		check        func(*field.Path, string)
	}{
		{"plural", names.Plural, f.label}, {"singular", names.Singular, f.label},
		{"kind", names.Kind, f.kind}, {"listKind", names.ListKind, f.kind},
	} {
		if name.value == "" {
			f.add(field.Required(path.Child(name.field), ""))
		} else {
			name.check(path.Child(name.field), name.value)
		}
	}
	for i, name := range names.ShortNames {
		f.label(path.Child("shortNames").Index(i), name)
	}
	f.invalidIf(names.Kind != "" && names.Kind == names.ListKind, path.Child("listKind"), names.ListKind, "kind and listKind may not be the same")
	for i, name := range names.Categories {
		f.label(path.Child("categories").Index(i), name)
	}
}

func (f *faults) versions(specPath *field.Path, spec *apiextensions.CustomResourceDefinitionSpec) {
	path := specPath.Child("versions")
	names, storage := map[string]bool{}, 0
	for i, version := range spec.Versions {
		at := path.Index(i)
		names[version.Name] = true
		if version.Storage {
			storage++
		}
		schema := version.Schema
		if schema == nil {
			schema = spec.Validation
		}
		f.requireIf(schema == nil || schema.OpenAPIV3Schema == nil, at.Child("schema", "openAPIV3Schema"), "")
		f.label(at.Child("name"), version.Name)
		f.deprecation(at.Child("deprecationWarning"), version)
		f.schema(at.Child("schema"), version.Schema, hasStatus(spec.Subresources) || hasStatus(version.Subresources))
		f.subresources(at.Child("subresources"), version.Subresources)
		f.columns(at.Child("additionalPrinterColumns"), version.AdditionalPrinterColumns)
		f.selectableFields(at.Child("selectableFields"), version.SelectableFields, schema)
	}
	f.invalidIf(len(names) < len(spec.Versions), path, spec.Versions, "must contain unique version names")
	f.invalidIf(storage != 1, path, spec.Versions, "must have exactly one version marked as storage version")
	if spec.Version != "" {
		f.label(specPath.Child("version"), spec.Version)
	}
}

// sharedParts checks what conversion lifted out of the versions because all of them agree on it.
func (f *faults) sharedParts(path *field.Path, spec *apiextensions.CustomResourceDefinitionSpec) {
	status := hasStatus(spec.Subresources) || slices.ContainsFunc(spec.Versions, func(v apiextensions.CustomResourceDefinitionVersion) bool {
		return hasStatus(v.Subresources)
	})
	f.schema(path.Child("validation"), spec.Validation, status)
	f.subresources(path.Child("subresources"), spec.Subresources)
	f.columns(path.Child("additionalPrinterColumns"), spec.AdditionalPrinterColumns)
	f.selectableFields(path.Child("selectableFields"), spec.SelectableFields, spec.Validation)
}

func hasStatus(s *apiextensions.CustomResourceSubresources) bool { return s != nil && s.Status != nil }

func (f *faults) deprecation(path *field.Path, version apiextensions.CustomResourceDefinitionVersion) {
	if version.DeprecationWarning == nil {
		return
	}
	warning := *version.DeprecationWarning
	if !version.Deprecated {
		f.add(field.Invalid(path, warning, "can only be set for deprecated versions"))
		return
	}
	f.invalidIf(len(warning) > maxWarningLength, path, warning, fmt.Sprintf("must be <= %d characters long", maxWarningLength))
	f.invalidIf(warning == "", path, warning, "must not be an empty string")
	at := strings.IndexFunc(warning, func(r rune) bool { return !unicode.IsPrint(r) })
	f.invalidIf(at >= 0, path, warning, fmt.Sprintf("must only contain printable UTF-8 characters; non-printable character found at index %d", at))
}

func (f *faults) fixedFields(path *field.Path, def, old *apiextensionsv1.CustomResourceDefinition) {
	established := slices.ContainsFunc(old.Status.Conditions, func(c apiextensionsv1.CustomResourceDefinitionCondition) bool {
		return c.Type == apiextensionsv1.Established && c.Status == apiextensionsv1.ConditionTrue
	})
	if established {
		f.add(apivalidation.ValidateImmutableField(def.Spec.Scope, old.Spec.Scope, path.Child("scope"))...)
		f.add(apivalidation.ValidateImmutableField(def.Spec.Names.Kind, old.Spec.Names.Kind, path.Child("names", "kind"))...)
	}
	f.add(apivalidation.ValidateImmutableField(def.Spec.Group, old.Spec.Group, path.Child("group"))...)
	f.add(apivalidation.ValidateImmutableField(def.Spec.Names.Plural, old.Spec.Names.Plural, path.Child("names", "plural"))...)
}

// storedVersions counts the first storage version as stored, since this write will record it.
func (f *faults) storedVersions(def *apiextensionsv1.CustomResourceDefinition) {
	path := field.NewPath("status", "storedVersions")
	stored := slices.Clone(def.Status.StoredVersions)
	defined, first := map[string]bool{}, true
	for _, version := range def.Spec.Versions {
		defined[version.Name] = true
		if !version.Storage {
			continue
		}
		if first && !slices.Contains(stored, version.Name) {
			stored = append(stored, version.Name)
		}
		first = false
		f.invalidIf(!slices.Contains(stored, version.Name), path, stored, "must have the storage version "+version.Name)
	}
	f.invalidIf(len(stored) == 0, path, stored, "must have at least one stored version")
	for i, name := range stored {
		f.invalidIf(!defined[name], path.Index(i), name, fmt.Sprintf(
			"missing from spec.versions; %[1]s was previously a storage version, and must remain in spec.versions until a storage migration ensures no data remains persisted in %[1]s and removes %[1]s from status.storedVersions", name))
	}
}

// approval guards the groups that belong to the Kubernetes project.
func (f *faults) approval(def, old *apiextensionsv1.CustomResourceDefinition) {
	const key, see = apiextensionsv1.KubeAPIApprovedAnnotation, "see https://github.com/kubernetes/enhancements/pull/1111"
	group, approval := "."+def.Spec.Group, def.Annotations[key]
	if !strings.HasSuffix(group, ".k8s.io") && !strings.HasSuffix(group, ".kubernetes.io") {
		return
	}
	if strings.HasPrefix(approval, "unapproved") || (old != nil && old.Annotations[key] == approval) {
		return
	}
	path := field.NewPath("metadata", "annotations").Key(key)
	if approval == "" {
		f.add(field.Required(path, fmt.Sprintf("protected groups must have approval annotation %q, %s", key, see)))
		return
	}
	link, err := url.ParseRequestURI(approval)
	f.invalidIf(err != nil || link.Host == "" || link.Scheme == "", path, approval, fmt.Sprintf(
		`protected groups must have approval annotation %q with either a URL or a reason starting with "unapproved", %s`, key, see))
}
