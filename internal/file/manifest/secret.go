package manifest

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/internal/object/secret"
)

// A slip can leave a Secret's value anywhere in its file: in a key, an alias, or a document of its
// own. So the errors about a text that may hold one are discreet. They quote no value, and no key
// that may be a piece of one.

var secretWords = regexp.MustCompile(`(?i)\bsecret(s|list)?\b|\b(string)?data["']?\s*:`)

// mayHoldSecret judges a text that may not parse. One that would take long to search is taken to.
func mayHoldSecret(text []byte) bool {
	const searchable = 4 << 20
	return len(text) > searchable || secretWords.Match(text)
}

func (d Document) isDiscreet() bool {
	return d.discreet || d.GVK.Kind == "Secret" || mayHoldSecret(d.source)
}

func holdsValues(field string) bool {
	return strings.EqualFold(field, "data") || strings.EqualFold(field, "stringData")
}

// discreet returns the path down to a Secret's key at most, and without doubtful keys.
func (p path) discreet() (safe path) {
	for i, s := range p {
		if !s.isIndex && (s.doubtful || !isPlainKey(s.key)) {
			return append(safe, step{key: secret.Redacted})
		}
		if safe = append(safe, s); i > 0 && holdsValues(p[i-1].key) {
			break
		}
	}
	return safe
}

// isPlainKey takes the names of fields, labels and annotations, the keys of data, and YAML's merge key.
func isPlainKey(key string) bool {
	prefix, name, qualified := strings.Cut(key, "/")
	if qualified && strings.Contains(prefix, ".") {
		key = prefix + name
	}
	return key == "<<" || secret.Key(key) == key
}

// discreetField is [path.discreet] for the dotted path of an unknown or repeated field of a Secret.
func discreetField(dotted string) string {
	parent, key, nested := strings.Cut(dotted, ".")
	switch {
	case nested && holdsValues(parent):
		return parent + "." + secret.Key(key)
	case nested && parent == "metadata":
		return parent + "." + discreetField(key)
	case resemblesField(dotted):
		return dotted
	}
	return secret.Redacted
}

// resemblesField reports whether a key is, or nearly is, one that a manifest has whatever its values.
func resemblesField(key string) bool {
	fields := map[string]reflect.Type{"spec": nil, "status": nil}
	collectFields(reflect.TypeFor[corev1.Secret](), fields)
	collectFields(reflect.TypeFor[metav1.ObjectMeta](), fields)
	return Suggest(key, slices.Collect(maps.Keys(fields))) != ""
}

// isSecretText reports whether what was given as a path is rather a manifest that may hold a Secret.
func isSecretText(path string) bool {
	return (strings.Contains(path, ": ") || strings.Contains(path, `":`)) && mayHoldSecret([]byte(path))
}

// withhold is [secret.Withhold] for an error about a document.
func (d Document) withhold(err error) error {
	if d.isDiscreet() {
		return secret.ErrWithheld
	}
	return err
}
