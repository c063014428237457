package validation

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	syntax "k8s.io/apimachinery/pkg/util/validation"

	secrets "github.com/kubetick/kubetick/internal/object/secret"
)

// frozen refuses changes to a ConfigMap or a Secret that was made immutable.
func frozen(root place, flag *bool, changed ...optional) {
	const detail = "field is immutable when `immutable` is set"
	if !is(flag, true) {
		root.in("immutable").forbidden(detail)
	}
	forbidSet(root, detail, changed)
}

// dataKeys checks the keys of a map, and returns the size of its values.
func dataKeys[V string | []byte](p place, data map[string]V) (size int) {
	entries(p, data, func(key string, value V) {
		p.key(key).dataKey(key)
		size += len(value)
	})
	return size
}

func configMap(root place, c, old *corev1.ConfigMap) {
	if old != nil && is(old.Immutable, true) {
		frozen(root, c.Immutable, optional{"data", !same(&c.Data, &old.Data)}, optional{"binaryData", !same(&c.BinaryData, &old.BinaryData)})
	}
	size := dataKeys(root.in("data"), c.Data)
	entries(root, c.BinaryData, func(key string, _ []byte) {
		if _, ok := c.Data[key]; ok {
			root.in("data").key(key).invalid(key, "duplicate of key present in binaryData")
		}
	})
	if size+dataKeys(root.in("binaryData"), c.BinaryData) > corev1.MaxSecretSize {
		root.in("").tooLong(corev1.MaxSecretSize)
	}
}

func secret(root place, s, old *corev1.Secret) {
	if old != nil {
		immutable(root.in("type"), &s.Type, &old.Type)
		if is(old.Immutable, true) {
			frozen(root, s.Immutable, optional{"data", !same(&s.Data, &old.Data)})
		}
	}
	p := root.in("data")
	size := 0
	entries(p, s.Data, func(key string, value []byte) {
		if shown := secrets.Key(key); shown != key || key == "" {
			explain(p.key(shown), shown, syntax.IsConfigMapKey(key))
		}
		size += len(value)
	})
	if size > corev1.MaxSecretSize {
		p.tooLong(corev1.MaxSecretSize)
	}
	has := func(key string) bool {
		_, ok := s.Data[key]
		return ok
	}
	need := func(key string) bool {
		if !has(key) {
			p.key(key).required("")
		}
		return has(key)
	}
	needJSON := func(key string) {
		if need(key) && json.Unmarshal(s.Data[key], &map[string]any{}) != nil {
			p.key(key).invalid("<secret contents redacted>", "must be a JSON object") // Kubernetes quotes the first wrong character.
		}
	}
	switch s.Type {
	case corev1.SecretTypeServiceAccountToken:
		root.in("metadata").in("annotations").key(corev1.ServiceAccountNameKey).present(s.Annotations[corev1.ServiceAccountNameKey])
	case corev1.SecretTypeDockercfg:
		needJSON(corev1.DockerConfigKey)
	case corev1.SecretTypeDockerConfigJson:
		needJSON(corev1.DockerConfigJsonKey)
	case corev1.SecretTypeBasicAuth:
		if !has(corev1.BasicAuthUsernameKey) && !has(corev1.BasicAuthPasswordKey) {
			need(corev1.BasicAuthUsernameKey)
			need(corev1.BasicAuthPasswordKey)
		}
	case corev1.SecretTypeSSHAuth:
		p.key(corev1.SSHAuthPrivateKey).present(string(s.Data[corev1.SSHAuthPrivateKey]))
	case corev1.SecretTypeTLS:
		need(corev1.TLSCertKey)
		need(corev1.TLSPrivateKeyKey)
	}
}
