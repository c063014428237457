// Package secret keeps the values of Secrets out of messages, which end up in logs.
package secret

import (
	"errors"
	"fmt"
	"regexp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"
)

// Redacted stands in a message for text that may be part of a value.
const Redacted = "<redacted>"

// Numbered is [Redacted] for one of several values, which must be told apart.
func Numbered(n int) string { return fmt.Sprintf("<redacted-%d>", n) }

// StandIn matches [Redacted] and what [Numbered] returns.
var StandIn = regexp.MustCompile(`^<redacted(-\d+)?>$`)

// Is reports whether an object, typed or not, is a Secret.
func Is(obj runtime.Object) bool {
	_, typed := obj.(*corev1.Secret)
	return typed || obj.GetObjectKind().GroupVersionKind().Kind == "Secret"
}

// Key returns a key of a Secret's data as a message may show it. One that is
// not valid is often a key and its value run together, as in "password:hunter2".
func Key(key string) string {
	if key != "" && len(validation.IsConfigMapKey(key)) > 0 {
		return Redacted
	}
	return key
}

// ErrWithheld stands for a library's error about a Secret.
var ErrWithheld = errors.New("the details are left out, since they may quote a Secret's value")

// Withhold returns a library's error about an object, unless that is a Secret: a library quotes whatever it was given.
func Withhold(about runtime.Object, err error) error {
	if err != nil && Is(about) {
		return ErrWithheld
	}
	return err
}
