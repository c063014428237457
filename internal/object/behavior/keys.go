package behavior

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// KnownToLack marks a ConfigMap or a Secret whose keys a dump does not show.
// Its value lists, with commas, those that the dump's pods could not find. Any other may be there.
const KnownToLack = "dump.kubetick.io/known-to-lack"

// MayHaveKey reports whether a key that a ConfigMap or a Secret does not show is not known to be missing.
func MayHaveKey(source metav1.Object, key string) bool {
	missing, unknown := source.GetAnnotations()[KnownToLack]
	return unknown && !slices.Contains(strings.Split(missing, ","), key)
}
