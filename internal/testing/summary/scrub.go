package summary

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/kubetick/kubetick/internal/object/revisions"
	"github.com/kubetick/kubetick/store"
)

const generated = "[bcdfghjklmnpqrstvwxz2456789]"

var (
	uid    = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	stamp  = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z`)
	ip     = regexp.MustCompile(`\b\d+\.\d+\.\d+\.\d+\b`)
	minute = regexp.MustCompile(`-[123]\d{7}\b`)
	hash   = regexp.MustCompile(`([-=: "])` + generated + `{7,10}\b`)
	suffix = regexp.MustCompile(`-` + generated + `{5}\b`)
)

// A Scrubber replaces what differs from run to run. The zero value is ready.
type Scrubber struct {
	// FirstMinute, unless 0, is the Unix minute that becomes <minute0> in the names of a CronJob's Jobs.
	FirstMinute int64

	aliases   map[string]string
	revisions map[string]int
}

// Alias makes a name appear as another.
func (s *Scrubber) Alias(name, shown string) {
	if s.aliases == nil {
		s.aliases, s.revisions = map[string]string{}, map[string]int{}
	}
	s.aliases[name] = shown
}

// learn names each owner's template hashes <h1>, <h2> and so on, in the order in
// which they appear among these ReplicaSets and ControllerRevisions.
func (s *Scrubber) learn(holders []store.Object) {
	numbers := map[string]int64{}
	for _, obj := range holders {
		if revision, ok := obj.(*appsv1.ControllerRevision); ok {
			numbers[obj.GetName()] = revision.Revision
		} else if obj.GetLabels()[appsv1.DefaultDeploymentUniqueLabelKey] != "" {
			numbers[obj.GetName()] = revisions.Of(obj)
		}
	}
	for _, name := range slices.SortedFunc(maps.Keys(numbers), func(a, b string) int {
		return cmp.Or(cmp.Compare(numbers[a], numbers[b]), cmp.Compare(a, b))
	}) {
		if _, known := s.aliases[name]; !known {
			owner := name[:max(0, strings.LastIndex(name, "-"))]
			s.Alias(name, fmt.Sprintf("%s-<h%d>", owner, s.revisions[owner]+1))
			s.revisions[owner]++
		}
	}
}

// Scrub returns text with its names, UIDs, times and addresses replaced.
func (s *Scrubber) Scrub(text string) string {
	for _, name := range slices.SortedFunc(maps.Keys(s.aliases), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }) {
		text = strings.ReplaceAll(text, name, s.aliases[name])
	}
	text = ip.ReplaceAllString(stamp.ReplaceAllString(uid.ReplaceAllString(text, "<uid>"), "<time>"), "<ip>")
	if s.FirstMinute != 0 {
		text = minute.ReplaceAllStringFunc(text, func(found string) string {
			n, _ := strconv.ParseInt(found[1:], 10, 64)
			return fmt.Sprintf("-<minute%d>", n-s.FirstMinute)
		})
	}
	return suffix.ReplaceAllString(hash.ReplaceAllString(text, "$1<hash>"), "-*")
}
