package crd

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"sync"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	openapierrors "k8s.io/kube-openapi/pkg/validation/errors"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
)

// constraintsOf gives a schema the form in which kube-openapi's validator enforces it.
func constraintsOf(shape *structural.Structural) *spec.Schema {
	constraints := shape.ToKubeOpenAPI()
	adaptToValidator(constraints)
	return constraints
}

func adaptToValidator(s *spec.Schema) {
	if intOrString, _ := s.Extensions.GetBool("x-kubernetes-int-or-string"); intOrString {
		s.Type = spec.StringOrArray{"integer", "string"}
	}
	if !enforcesFormat(s.Format) {
		s.Format = ""
	}
	for name, property := range s.Properties {
		adaptToValidator(&property)
		s.Properties[name] = property
	}
	for _, branches := range [][]spec.Schema{s.AllOf, s.AnyOf, s.OneOf} {
		for i := range branches {
			adaptToValidator(&branches[i])
		}
	}
	if s.Not != nil {
		adaptToValidator(s.Not)
	}
	if s.Items != nil && s.Items.Schema != nil {
		adaptToValidator(s.Items.Schema)
	}
	if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
		adaptToValidator(s.AdditionalProperties.Schema)
	}
}

// enforcesFormat leaves out k8s-short-name and its like, which the library knows and 1.34 ignores.
func enforcesFormat(format string) bool {
	return format != "" && !strings.HasPrefix(format, "k8s") && strfmt.Default.ContainsName(format)
}

// previous is the value that stood in the same place before an update, if there is such a place.
type previous struct {
	value any
	found bool
}

func (p previous) field(name string) previous {
	object, _ := p.value.(map[string]any)
	value, found := object[name]
	return previous{value, found}
}

// check validates one value. It descends through the validator's hooks, taking the previous value
// along, and passes whatever an update left unchanged.
type check struct {
	constraints *spec.Schema
	shape       *structural.Structural
	path        string
	old         previous
}

func (c *check) SetPath(path string) { c.path = path }

func (c *check) Applies(any, reflect.Kind) bool { return true }

func (c *check) Validate(value any) *validate.Result {
	if !c.old.found {
		return validate.NewSchemaValidator(c.constraints, nil, c.path, strfmt.Default).Validate(value)
	}
	if reflect.DeepEqual(value, c.old.value) {
		return &validate.Result{}
	}
	oldItems := sync.OnceValue(c.oldItemsByKey)
	hooks := func(o *validate.SchemaValidatorOptions) {
		o.NewValidatorForField = func(name string, s *spec.Schema, _ any, path string, _ strfmt.Registry, _ ...validate.Option) validate.ValueValidator {
			return &check{s, fieldShape(c.shape, name), path, c.old.field(name)}
		}
		o.NewValidatorForIndex = func(i int, s *spec.Schema, _ any, path string, _ strfmt.Registry, _ ...validate.Option) validate.ValueValidator {
			item := &check{constraints: s, path: path}
			// Only the items of a list of type map have an identity that outlasts an update.
			if items, ok := value.([]any); ok && c.shape != nil && len(c.shape.XListMapKeys) > 0 {
				item.shape, item.old = c.shape.Items, oldItems()[c.itemKey(items[i])]
			}
			return item
		}
	}
	return validate.NewSchemaValidator(c.constraints, nil, c.path, strfmt.Default, hooks).Validate(value)
}

func (c *check) oldItemsByKey() map[string]previous {
	items, _ := c.old.value.([]any)
	byKey := make(map[string]previous, len(items))
	for _, item := range items {
		if key := c.itemKey(item); !byKey[key].found {
			byKey[key] = previous{item, true}
		}
	}
	return byKey
}

func (c *check) itemKey(item any) string {
	object, _ := item.(map[string]any)
	key := make([]any, len(c.shape.XListMapKeys))
	for i, name := range c.shape.XListMapKeys {
		key[i] = object[name]
	}
	return jsonText(key)
}

// faults validates value and names each fault from base, which is nil at an object's root.
func (c *check) faults(base *field.Path, value any) field.ErrorList {
	var errs field.ErrorList
	for _, err := range c.Validate(value).Errors {
		errs = append(errs, fieldError(base, err))
	}
	return sorted(errs)
}

func fieldError(path *field.Path, err error) *field.Error {
	var failure *openapierrors.Validation
	if !errors.As(err, &failure) {
		return field.Invalid(path, "", err.Error())
	}
	if name := strings.TrimPrefix(failure.Name, "."); name != "" {
		path = path.Child(name)
	}
	value := failure.Value
	if value == nil {
		value = ""
	}
	limit, _ := failure.Valid.(int64)
	switch failure.Code() {
	case openapierrors.RequiredFailCode:
		return field.Required(path, "")
	case openapierrors.EnumFailCode:
		return field.NotSupported(path, failure.Value, enumTexts(failure.Values))
	case openapierrors.TooLongFailCode:
		return field.TooLong(path, "", int(limit))
	case openapierrors.MaxItemsFailCode, openapierrors.TooManyPropertiesCode:
		count, _ := failure.Value.(int64)
		return field.TooMany(path, int(count), int(limit))
	case openapierrors.InvalidTypeCode:
		return field.TypeInvalid(path, value, failure.Error())
	}
	return field.Invalid(path, value, failure.Error())
}

func enumTexts(values []any) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		text, isString := value.(string)
		if !isString {
			text = jsonText(value)
		}
		texts[i] = text
	}
	return texts
}

// jsonText encodes a value that was decoded from JSON, which cannot fail.
func jsonText(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}
