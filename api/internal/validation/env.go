package validation

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	syntax "k8s.io/apimachinery/pkg/util/validation"
)

const oneFieldAtATime = "may not have more than one field specified at a time"

func env(list place, vars []corev1.EnvVar) {
	for i := range vars {
		v, p := &vars[i], list.at(i)
		if p.in("name").present(v.Name) {
			explain(p.in("name"), v.Name, syntax.IsRelaxedEnvVarName(v.Name))
		}
		if v.ValueFrom != nil {
			envSource(p.in("valueFrom"), v)
		}
	}
}

func envSource(p place, v *corev1.EnvVar) {
	from := v.ValueFrom
	if from.FieldRef != nil {
		fieldRef(p.in("fieldRef"), from.FieldRef, "metadata.name", "metadata.namespace", "metadata.uid",
			"spec.nodeName", "spec.serviceAccountName", "status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs")
	}
	if from.ResourceFieldRef != nil {
		resourceRef(p.in("resourceFieldRef"), from.ResourceFieldRef)
	}
	if ref := from.ConfigMapKeyRef; ref != nil {
		keyRef(p.in("configMapKeyRef"), ref.Name, ref.Key)
	}
	if ref := from.SecretKeyRef; ref != nil {
		keyRef(p.in("secretKeyRef"), ref.Name, ref.Key)
	}
	switch sources := count(from.FieldRef != nil, from.ResourceFieldRef != nil, from.ConfigMapKeyRef != nil, from.SecretKeyRef != nil); {
	case sources == 0:
		p.invalid("", "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`")
	case v.Value != "":
		p.invalid("", "may not be specified when `value` is not empty")
	case sources > 1:
		p.invalid("", oneFieldAtATime)
	}
}

func keyRef(p place, name, key string) {
	p.in("name").subdomain(name)
	if p.in("key").present(key) {
		p.in("key").dataKey(key)
	}
}

func envFrom(list place, sources []corev1.EnvFromSource) {
	named := func(p place, name string) {
		if p.present(name) {
			explain(p, name, subdomainName(name, true))
		}
	}
	for i, source := range sources {
		p := list.at(i)
		if source.Prefix != "" {
			explain(p.in("prefix"), source.Prefix, syntax.IsRelaxedEnvVarName(source.Prefix))
		}
		if source.ConfigMapRef != nil {
			named(p.in("configMapRef").in("name"), source.ConfigMapRef.Name)
		}
		if source.SecretRef != nil {
			named(p.in("secretRef").in("name"), source.SecretRef.Name)
		}
		switch count(source.ConfigMapRef != nil, source.SecretRef != nil) {
		case 0:
			list.invalid("", "must specify one of: `configMapRef` or `secretRef`")
		case 2:
			list.invalid("", oneFieldAtATime)
		}
	}
}

// fieldRef checks a reference to one label, one annotation or a supported field.
func fieldRef(p place, ref *corev1.ObjectFieldSelector, supported ...string) {
	at, name := p.in("fieldPath"), ref.FieldPath
	if !at.present(name) {
		return
	}
	const unconvertible = "error converting fieldPath: "
	base, key, subscripted := strings.Cut(name, "['")
	key, closed := strings.CutSuffix(key, "']")
	switch subscripted = subscripted && closed && base != ""; {
	case ref.APIVersion != "v1":
		at.invalid(name, unconvertible+"unsupported pod version: "+ref.APIVersion)
	case subscripted && base == "metadata.labels":
		p.qualifiedName(key)
	case subscripted && base == "metadata.annotations":
		p.qualifiedName(strings.ToLower(key))
	case subscripted:
		at.invalid(name, unconvertible+"field label does not support subscript: "+name)
	case name == "spec.host": // The first name of spec.nodeName.
		oneOf(at, "spec.nodeName", supported...)
	case isPodField(name):
		oneOf(at, name, supported...)
	default:
		at.invalid(name, unconvertible+"field label not supported: "+name)
	}
}

func isPodField(name string) bool {
	switch name {
	case "metadata.annotations", "metadata.labels", "metadata.name", "metadata.namespace", "metadata.uid",
		"spec.nodeName", "spec.restartPolicy", "spec.serviceAccountName", "spec.schedulerName",
		"status.phase", "status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs":
		return true
	}
	return false
}

func resourceRef(p place, ref *corev1.ResourceFieldSelector) {
	side, name, _ := strings.Cut(ref.Resource, ".")
	known := side == "limits" || side == "requests"
	if p.in("resource").present(ref.Resource) && (!known || !isHugePages(corev1.ResourceName(name))) {
		oneOf(p.in("resource"), ref.Resource, "limits.cpu", "limits.ephemeral-storage", "limits.memory",
			"requests.cpu", "requests.ephemeral-storage", "requests.memory")
	}
	divisor := ref.Divisor
	if divisor.IsZero() || !known {
		return
	}
	const byteUnits = "1, 1k, 1M, 1G, 1T, 1P, 1E, 1Ki, 1Mi, 1Gi, 1Ti, 1Pi, 1Ei"
	var resource string
	switch {
	case name == "cpu":
		if unit := divisor.String(); unit != "1m" && unit != "1" {
			p.in("divisor").invalid(ref.Resource, "only divisor's values 1m and 1 are supported with the cpu resource")
		}
		return
	case name == "memory":
		resource = name
	case name == "ephemeral-storage":
		resource = "local ephemeral storage"
	case isHugePages(corev1.ResourceName(name)):
		resource = "hugepages"
	default:
		return
	}
	if !slices.Contains(strings.Split(byteUnits, ", "), divisor.String()) {
		p.in("divisor").invalid(ref.Resource, "only divisor's values "+byteUnits+" are supported with the "+resource+" resource")
	}
}
