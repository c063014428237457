package selector_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/kubetick/kubetick/internal/testing/effort"
	"github.com/kubetick/kubetick/selector"
)

func Example() {
	var index selector.Index[uint64]
	index.Set(1, "default", map[string]string{"tier": "front"})
	index.Set(2, "default", map[string]string{"tier": "front", "canary": "yes"})
	index.Set(3, "default", map[string]string{"tier": "back"})

	stable, _ := selector.Parse("tier in (front,back),!canary")
	fmt.Println(slices.Sorted(index.Select("default", stable)))
	// Output: [1 3]
}

func randomSelector(random *rand.Rand) string {
	forms := []string{"k%d=%d", "k%d!=%d", "k%d in (%d,2,2)", "k%d notin (%d,0)", "k%d>%d", "k%d<%d"}
	var parts []string
	for range random.IntN(4) {
		if key := random.IntN(4); random.IntN(4) == 0 {
			parts = append(parts, fmt.Sprint([]string{"k", "!k"}[random.IntN(2)], key))
		} else {
			parts = append(parts, fmt.Sprintf(forms[random.IntN(len(forms))], key, random.IntN(4)))
		}
	}
	return strings.Join(parts, ",")
}

// Both indexes must give what apimachinery's matcher does when it is tried on everything.
func TestIndexesAgreeWithAScan(t *testing.T) {
	type filed struct {
		scope  string
		labels map[string]string
		text   string
	}
	var index selector.Index[uint64]
	var reverse selector.Reverse[uint64]
	random, all := rand.New(rand.NewPCG(3, 4)), map[uint64]filed{}
	for range effort.Count(200, 1500) {
		id, f := random.Uint64N(60), filed{fmt.Sprint("ns", random.IntN(2)), map[string]string{}, randomSelector(random)}
		for range random.IntN(4) {
			f.labels[fmt.Sprint("k", random.IntN(4))] = fmt.Sprint(random.IntN(4))
		}
		s, err := selector.Parse(f.text)
		require.NoError(t, err)
		if random.IntN(4) == 0 {
			index.Delete(id)
			reverse.Delete(id)
			delete(all, id)
		} else {
			index.Set(id, f.scope, f.labels)
			reverse.Set(id, f.scope, s)
			all[id] = f
		}
		var here, anywhere, selecting []uint64
		for id, other := range all {
			if real, _ := labels.Parse(s.String()); real.Matches(labels.Set(other.labels)) {
				if anywhere = append(anywhere, id); other.scope == f.scope {
					here = append(here, id)
				}
			}
			if real, _ := labels.Parse(other.text); other.scope == f.scope && real.Matches(labels.Set(f.labels)) {
				selecting = append(selecting, id)
			}
		}
		require.ElementsMatch(t, here, slices.Collect(index.Select(f.scope, s)), f.text)
		require.ElementsMatch(t, anywhere, slices.Collect(index.SelectAll(s)), f.text)
		require.ElementsMatch(t, selecting, reverse.Matching(f.scope, f.labels))
	}
}

func BenchmarkSelectTen(b *testing.B) {
	for _, objects := range []uint64{1000, 100_000} {
		b.Run(fmt.Sprint(objects), func(b *testing.B) {
			var index selector.Index[uint64]
			for id := range objects {
				index.Set(id, "default", map[string]string{"all": "same", "app": fmt.Sprint(id / 10), "name": fmt.Sprint(id)})
			}
			s, _ := selector.Parse("all=same,app=7")
			for b.Loop() {
				if len(slices.Collect(index.Select("default", s))) != 10 {
					b.Fatal("wrong answer")
				}
			}
		})
	}
}
