package behavior

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/selector"
)

// A Rule sets the behaviour of the containers that meet all its conditions. One
// with neither Image nor Container addresses a pod's regular containers only.
type Rule struct {
	// Image is the whole image name, in which * stands for any text.
	Image     string
	Container string
	Namespace string
	Labels    selector.Selector
	// Indexes are completion indexes of a Job, or ordinals of a StatefulSet.
	Indexes []int
	// Attempts count from 1. A container's restart is another attempt, and so is
	// a Job's pod that replaces a failed one (of the same index, if it has indexes).
	Attempts []int
	// Chance, unless 0, is the probability that the rule holds for one attempt. The cluster's seed decides.
	Chance float64
	// Settings are kubetick.io annotations and their values.
	Settings map[string]string
	// Since is the time at which the rule was added.
	Since time.Time
}

// Validate says what is wrong with a rule, if anything is.
func (r *Rule) Validate() error {
	if !(r.Chance >= 0 && r.Chance <= 1) {
		return fmt.Errorf("a rule's chance is %v, and must be from 0 to 1", r.Chance)
	}
	if slices.ContainsFunc(r.Attempts, func(attempt int) bool { return attempt < 1 }) {
		return errors.New("a rule's attempts count from 1")
	}
	if len(r.Settings) == 0 {
		return errors.New("a rule needs at least one effect")
	}
	example := &corev1.Pod{}
	example.Annotations = maps.Clone(r.Settings)
	for _, bad := range Validate(example, &example.ObjectMeta, "") {
		_, setting, _ := strings.Cut(strings.TrimSuffix(bad.Field, "]"), "/")
		return fmt.Errorf("a rule's %s is %v, and %s", setting, bad.BadValue, bad.Detail)
	}
	return nil
}

// ImageMatches reports whether an image's name fits a pattern in which * stands for any text.
func ImageMatches(pattern, text string) bool {
	prefix, pattern, wild := strings.Cut(pattern, "*")
	text, ok := strings.CutPrefix(text, prefix)
	if !ok || !wild {
		return ok && text == ""
	}
	for {
		part, rest, more := strings.Cut(pattern, "*")
		if !more {
			return strings.HasSuffix(text, part)
		}
		if _, text, ok = strings.Cut(text, part); !ok {
			return false
		}
		pattern = rest
	}
}
