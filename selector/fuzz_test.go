package selector_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/kubetick/kubetick/selector"
)

// FuzzParse checks that a selector, and the text that it prints, match what they do in Kubernetes.
func FuzzParse(f *testing.F) {
	for _, text := range []string{"", "a=1,b!=x", "a in (1,2,),!c", "b notin (),a>0", "a<7,b==", "c", "a in (1", "in=in"} {
		f.Add(text, "1", "")
	}
	f.Fuzz(func(t *testing.T, text, a, b string) {
		ours, err := selector.Parse(text)
		theirs, refusal := labels.Parse(text)
		require.Equal(t, refusal == nil, err == nil)
		if err != nil {
			return
		}
		again, err := selector.Parse(ours.String())
		require.NoError(t, err)
		for _, set := range []labels.Set{nil, {"a": a}, {"a": a, "b": b}} {
			require.Equal(t, theirs.Matches(set), ours.Matches(set), set)
			require.Equal(t, theirs.Matches(set), again.Matches(set), set)
		}
	})
}

func FuzzParseFields(f *testing.F) {
	for _, text := range []string{"", "a=1,b!=x", "a==1,a=2", `a=x\,y`, "b=", "a", "=,"} {
		f.Add(text, "1")
	}
	f.Fuzz(func(t *testing.T, text, a string) {
		ours, err := selector.ParseFields(text)
		theirs, refusal := fields.ParseSelector(text)
		require.Equal(t, refusal == nil, err == nil)
		if set := (fields.Set{"a": a}); err == nil {
			require.Equal(t, theirs.Matches(set), ours.Matches(set.Get))
		}
	})
}
