package manifest

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/kubetick/kubetick/internal/object/duration"
)

// Fill sets what into points to, and stops at the first mistake.
//
// A struct's fields go by their Go names with a small first letter, and the tag
// `field:"required"` makes one so. A time.Duration is read by [duration.Parse], or is
// "never". A struct's string takes a number too, as a quantity does. A [Value] is kept for later.
func (v Value) Fill(into any) error { return v.fill(reflect.ValueOf(into).Elem()) }

func (v Value) fill(into reflect.Value) error {
	t := into.Type()
	switch {
	case t == reflect.TypeFor[Value]():
		into.Set(reflect.ValueOf(v))
		return nil
	case t.Kind() == reflect.Struct && (!v.IsSet() || v.node.Kind == yaml.MappingNode):
		return v.fillStruct(into)
	case !v.IsSet():
		return nil
	case t == reflect.TypeFor[time.Duration]():
		return v.fillDuration(into)
	case t.Kind() == reflect.Pointer:
		into.Set(reflect.New(t.Elem()))
		return v.fill(into.Elem())
	case t.Kind() == reflect.Map && v.node.Kind == yaml.MappingNode:
		into.Set(reflect.MakeMap(t))
		for key, field := range v.Fields() {
			item := reflect.New(t.Elem()).Elem()
			if err := field.fill(item); err != nil {
				return err
			}
			into.SetMapIndex(reflect.ValueOf(key), item)
		}
		return nil
	case t.Kind() == reflect.Slice && v.node.Kind == yaml.SequenceNode:
		into.Set(reflect.MakeSlice(t, len(v.node.Content), len(v.node.Content)))
		for i := range into.Len() {
			if err := v.Item(i).fill(into.Index(i)); err != nil {
				return err
			}
		}
		return nil
	case t.Kind() == reflect.Struct:
		return v.report(mismatch(v.node.Line, "a map with the fields "+strings.Join(fieldNames(t), ", "), v.node))
	}
	if f := checkLeaf(v.node, t, false); f != nil {
		return v.report(f)
	}
	text, err := v.JSON()
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into.Addr().Interface())
}

func (v Value) fillStruct(into reflect.Value) error {
	known := fieldNames(into.Type())
	for key := range v.Fields() {
		if !slices.Contains(known, key) {
			return v.Unknown(key, known)
		}
	}
	for i, field := range ownFields(into.Type()) {
		value, to := v.Field(known[i]), into.FieldByIndex(field.Index)
		switch {
		case !value.IsSet() && field.Tag.Get("field") == "required":
			return value.Errorf("the field is required")
		case to.Kind() == reflect.String && (value.node.Tag == "!!int" || value.node.Tag == "!!float"):
			to.SetString(value.node.Value)
		default:
			if err := value.fill(to); err != nil {
				return err
			}
		}
	}
	return nil
}

// ownFields lists a struct's exported fields, with those of the structs that it embeds.
func ownFields(t reflect.Type) []reflect.StructField {
	return slices.DeleteFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return f.Anonymous || !f.IsExported() })
}

func fieldNames(t reflect.Type) (names []string) {
	for _, field := range ownFields(t) {
		capitals := 1
		if field.Name == strings.ToUpper(field.Name) {
			capitals = len(field.Name)
		}
		names = append(names, strings.ToLower(field.Name[:capitals])+field.Name[capitals:])
	}
	return names
}

func (v Value) fillDuration(into reflect.Value) error {
	d, err := duration.Parse(v.node.Value)
	switch {
	case v.node.Value == "never":
		d = math.MaxInt64
	case err != nil:
		return v.Errorf("cannot read %s: %v", describe(v.node), err)
	case d < 0:
		return v.Errorf("%s is negative", quote{v.node.Value, "the duration"})
	}
	into.SetInt(int64(d))
	return nil
}
