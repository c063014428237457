package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
	strictjson "sigs.k8s.io/json"

	"github.com/kubetick/kubetick/internal/object/secret"
)

// maxFaults is how many faults of one object are reported.
const maxFaults = 20

// Decode fills in into, which may be unstructured. Field names are case-sensitive. An unknown
// field or a value of the wrong type is an error that gives the line and path of each.
func (d Document) Decode(into runtime.Object) error {
	if object, ok := into.(runtime.Unstructured); ok {
		var content map[string]any
		if err := strictjson.UnmarshalCaseSensitivePreserveInts(d.JSON, &content); err != nil {
			return d.Wrap(d.withhold(err))
		}
		object.SetUnstructuredContent(content)
		return nil
	}
	if err := d.checkQuantities(into); err != nil {
		return err
	}
	unknown, err := strictjson.UnmarshalStrict(d.JSON, into, strictjson.DisallowUnknownFields)
	if err = cmp.Or(err, errors.Join(unknown...)); err != nil {
		return cmp.Or(d.check(into), d.Wrap(d.withhold(err)))
	}
	return nil
}

// Unmarshal reads JSON as an API server does, and returns the unknown and repeated fields apart, or only one sort.
// Its errors are the decoder's own, unless those could quote a Secret's value.
func Unmarshal(data []byte, into runtime.Object, only ...strictjson.StrictOption) (problems []error, err error) {
	d := Document{JSON: data, discreet: secret.Is(into)}
	u, isUnstructured := into.(*unstructured.Unstructured)
	if isUnstructured {
		problems, err = strictjson.UnmarshalStrict(data, &u.Object, only...)
	} else if err = d.checkQuantities(into); err == nil {
		problems, err = strictjson.UnmarshalStrict(data, into, only...)
	}
	if !d.discreet {
		return problems, err
	}
	if isSyntax, offset := strictjson.SyntaxErrorOffset(err); isSyntax {
		return nil, fmt.Errorf("invalid JSON at byte %d", offset)
	} else if err != nil {
		return nil, cmp.Or(d.check(&corev1.Secret{}), secret.ErrWithheld)
	}
	for _, problem := range problems {
		if field := strictjson.FieldError(nil); errors.As(problem, &field) {
			field.SetFieldPath(discreetField(field.FieldPath()))
		}
	}
	return problems, nil
}

// checkQuantities refuses a quantity that would take too long to parse as part of a Go type.
func (d Document) checkQuantities(into runtime.Object) error {
	if !mayHoldHugeQuantity(d.JSON) {
		return nil
	}
	return d.check(into)
}

// check walks the object beside its Go type. The JSON decoder is faster, but it gives no line, no
// index, and for a bad quantity no path at all.
func (d Document) check(into runtime.Object) error {
	var errs []error
	for _, f := range checkValue(d.tree(), reflect.TypeOf(into)) {
		errs = append(errs, d.report(f))
	}
	return errors.Join(errs...)
}

func checkValue(node *yaml.Node, t reflect.Type) []*fault {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	decodesItself := reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())
	switch {
	case isNull(node):
		return nil
	case decodesItself:
	case node.Kind == yaml.MappingNode && (t.Kind() == reflect.Struct || t.Kind() == reflect.Map):
		return checkMembers(node, t)
	case node.Kind == yaml.SequenceNode && t.Kind() == reflect.Slice:
		return checkItems(node, t.Elem())
	}
	if f := checkLeaf(node, t, decodesItself); f != nil {
		return []*fault{f}
	}
	return nil
}

func checkItems(node *yaml.Node, t reflect.Type) (faults []*fault) {
	for i := 0; i < len(node.Content) && len(faults) < maxFaults; i++ {
		for _, f := range checkValue(node.Content[i], t) {
			faults = append(faults, f.at(i))
		}
	}
	return faults[:min(len(faults), maxFaults)]
}

func checkMembers(node *yaml.Node, t reflect.Type) (faults []*fault) {
	fields := map[string]reflect.Type{}
	if t.Kind() == reflect.Struct {
		collectFields(t, fields)
	}
	for i := 0; i < len(node.Content) && len(faults) < maxFaults; i += 2 {
		key, value := node.Content[i].Value, node.Content[i+1]
		valueType := fields[key]
		if t.Kind() == reflect.Map {
			valueType = t.Elem()
		}
		if valueType == nil {
			faults = append(faults, unknownField(value.Line, key, slices.Sorted(maps.Keys(fields))))
			continue
		}
		for _, f := range checkValue(value, valueType) {
			if len(f.path) == 1 {
				f.hint += plainTextHint(t, key)
			}
			faults = append(faults, f.under(key))
		}
	}
	return faults[:min(len(faults), maxFaults)]
}

// plainTextHint is for a bad value in a field of base64 text that has a twin for plain text.
func plainTextHint(object reflect.Type, field string) string {
	switch {
	case object == reflect.TypeFor[corev1.Secret]() && field == "data":
		return "; plain text goes under stringData"
	case object == reflect.TypeFor[corev1.ConfigMap]() && field == "binaryData":
		return "; plain text goes under data"
	}
	return ""
}

// collectFields adds a struct's fields by their names in JSON.
func collectFields(t reflect.Type, fields map[string]reflect.Type) {
	for i := range t.NumField() {
		field := t.Field(i)
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case name == "" && field.Anonymous && field.Type.Kind() == reflect.Struct:
			collectFields(field.Type, fields)
		case name != "-" && field.IsExported():
			fields[cmp.Or(name, field.Name)] = field.Type
		}
	}
}

func checkLeaf(node *yaml.Node, t reflect.Type, decodesItself bool) *fault {
	isQuantity := t == reflect.TypeFor[resource.Quantity]()
	if isQuantity && IsHugeQuantity([]byte(node.Value)) {
		return faultf(node.Line, "the quantity %s is past the limit of %d digits", quoteText(node.Value, secret.Redacted), MaxQuantityDigits)
	}
	e := encoder{budget: math.MaxInt}
	if f := e.value(node, node.Line, 0); f != nil {
		return f
	}
	err := strictjson.UnmarshalCaseSensitivePreserveInts(e.out, reflect.New(t).Interface())
	switch {
	case err == nil:
		return nil
	case isQuantity:
		return mismatch(node.Line, "a quantity such as 250m, 2 or 512Mi", node)
	case t == reflect.TypeFor[intstr.IntOrString]():
		return mismatch(node.Line, "a 32-bit integer or a string", node)
	case decodesItself:
		return faultf(node.Line, "cannot read %s: %.200s", describe(node), quote{err.Error(), "it is not a valid " + t.Name()})
	case node.Tag == "!!int" && reflect.Zero(t).CanInt():
		return faultf(node.Line, "%s does not fit in %d bits", quote{node.Value, "the number"}, t.Bits())
	}
	return mismatch(node.Line, typeName(t), node)
}

func typeName(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		return "a map"
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return "base64 text"
		}
		return "a list"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "a boolean"
	case reflect.Float32, reflect.Float64:
		return "a number"
	}
	return "an integer"
}

// mayHoldHugeQuantity is a quick look at every string. Only the Go type can tell whether one that
// reads 1e999999999 is a quantity, whose arithmetic would take hours, or a harmless hash.
func mayHoldHugeQuantity(object []byte) bool {
	for text := range bytes.SplitSeq(object, []byte(`"`)) {
		if IsHugeQuantity(text) {
			return true
		}
	}
	return false
}

// IsHugeQuantity reports whether a quantity is past [MaxQuantityDigits].
func IsHugeQuantity(text []byte) bool {
	text = bytes.TrimSpace(text)
	suffix := bytes.TrimLeft(text, "+-.0123456789")
	if len(text)-len(suffix) > MaxQuantityDigits {
		return true
	}
	if len(suffix) == 0 || suffix[0] != 'e' && suffix[0] != 'E' {
		return false
	}
	exponent, err := strconv.ParseInt(string(suffix[1:]), 10, 64)
	return err == nil && (exponent > MaxQuantityDigits || exponent < -MaxQuantityDigits)
}
