package validation

import (
	"encoding/json"
	"reflect"
	"strings"
)

// shown prepares a value for a message. The real server prints its internal
// types, which have the fields of k8s.io/api under their Go names, all present.
func shown(value any) any {
	v := reflect.ValueOf(value)
	if !v.IsValid() || !holdsAPIStruct(v.Type()) {
		return value
	}
	return json.RawMessage(appendShown(nil, v))
}

func holdsAPIStruct(t reflect.Type) bool {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return t.Kind() == reflect.Struct && strings.HasPrefix(t.PkgPath(), "k8s.io/api/")
}

func appendShown(out []byte, v reflect.Value) []byte {
	switch {
	case !holdsAPIStruct(v.Type()) || v.Kind() != reflect.Struct && v.IsNil():
		text, err := json.Marshal(v.Interface())
		if err != nil {
			return append(out, "null"...)
		}
		return append(out, text...)
	case v.Kind() == reflect.Pointer:
		return appendShown(out, v.Elem())
	case v.Kind() == reflect.Slice:
		out = append(out, '[')
		for i := range v.Len() {
			out = append(appendShown(out, v.Index(i)), ',')
		}
		return closeWith(out, ']')
	}
	out = append(out, '{')
	for i := range v.NumField() {
		value := appendShown(nil, v.Field(i))
		if f := v.Type().Field(i); !f.Anonymous {
			out = append(append(append(out, `"`+f.Name+`":`...), value...), ',')
		} else if members := value[1 : len(value)-1]; len(members) > 0 {
			out = append(append(out, members...), ',')
		}
	}
	return closeWith(out, '}')
}

func closeWith(out []byte, bracket byte) []byte {
	if out[len(out)-1] == ',' {
		out = out[:len(out)-1]
	}
	return append(out, bracket)
}
