package validation

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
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
	return appendObject(out, members(v))
}

// A member is a field's name, and the name and value as JSON.
type member struct {
	name string
	text []byte
}

func appendObject(out []byte, all []member) []byte {
	out = append(out, '{')
	for _, m := range all {
		out = append(append(out, m.text...), ',')
	}
	return closeWith(out, '}')
}

func members(v reflect.Value) []member {
	var all []member
	for i := range v.NumField() {
		f := v.Type().Field(i)
		if !f.Anonymous {
			all = append(all, member{f.Name, appendShown([]byte(`"`+f.Name+`":`), v.Field(i))})
		} else if text := appendShown(nil, v.Field(i)); len(text) > len("{}") {
			all = append(all, member{f.Name, text[1 : len(text)-1]})
		}
	}
	switch spec := v.Interface().(type) {
	case corev1.VolumeSource:
		return moved(all, "Quobyte", "RBD")
	case corev1.PodSecurityContext:
		return moved(all, "FSGroupChangePolicy", "FSGroup")
	case corev1.PodSpec:
		return podSpecMembers(all, orZero(spec.SecurityContext))
	}
	return all
}

// podSpecMembers lays out a pod spec as it is inside the real server, where
// the host's namespaces are part of the security context.
func podSpecMembers(all []member, security corev1.PodSecurityContext) []member {
	var outer, host []member
	for _, m := range all {
		switch m.name {
		case "HostNetwork", "HostPID", "HostIPC", "ShareProcessNamespace", "HostUsers":
			host = append(host, m)
		case "DeprecatedServiceAccount":
		default:
			outer = append(outer, m)
		}
	}
	outer[indexOf(outer, "SecurityContext")].text = appendObject([]byte(`"SecurityContext":`), append(host, members(reflect.ValueOf(security))...))
	outer = moved(outer, "SetHostnameAsFQDN", "Subdomain")
	outer = moved(outer, "PreemptionPolicy", "Priority")
	return moved(outer, "Overhead", "RuntimeClassName")
}

func indexOf(all []member, name string) int {
	return slices.IndexFunc(all, func(m member) bool { return m.name == name })
}

// moved puts one member right after another.
func moved(all []member, name, after string) []member {
	i := indexOf(all, name)
	m := all[i]
	all = slices.Delete(all, i, i+1)
	return slices.Insert(all, indexOf(all, after)+1, m)
}

func closeWith(out []byte, bracket byte) []byte {
	if out[len(out)-1] == ',' {
		out = out[:len(out)-1]
	}
	return append(out, bracket)
}
