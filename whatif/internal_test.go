package whatif

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/file/manifest"
)

func FuzzParse(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.yaml")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(f, err)
		f.Add(text, "1")
	}
	f.Add([]byte(`{"apiVersion":"kubetick.io/v1","kind":"Scenario","spec":{"parameters":{"tag":1},"duration":"$(tag)d","actions":[null,{"apply":[[]]}]}}`), "-1.5")
	f.Add([]byte("apiVersion: kubetick.io/v1\nkind: Scenario\nspec: &a {parameters: {tag: x}, duration: $(tag), variants: [{name: $$($(tag)), expect: [*a]}]}"), "never")
	f.Fuzz(func(t *testing.T, text []byte, tag string) {
		file, err := Parse("s.yaml", text)
		if err == nil {
			file.read = func(string) (*manifest.Bundle, error) {
				documents, err := manifest.Parse("m.yaml", []byte("{apiVersion: v1, kind: Secret}"))
				return manifest.NewBundle("m.yaml", documents), err
			}
			values := Parameters{}
			if strings.Contains(string(text), "$(tag)") {
				values["tag"] = tag
			}
			var s *Scenario
			if s, err = file.Scenario(values); err == nil {
				err = s.Check()
			}
		}
		if err != nil {
			assert.Regexp(t, `^s\.yaml:(\d+:| no object)`, err.Error())
		}
	})
}

func TestTheFrozenFileHasEveryAction(t *testing.T) {
	text, err := os.ReadFile("testdata/v1.yaml")
	require.NoError(t, err)
	manual, err := os.ReadFile("../docs/whatif.md")
	require.NoError(t, err)
	for name := range new(File).actionReaders() {
		assert.Contains(t, string(text), " "+name+":")
		assert.Contains(t, string(manual), "`"+name+"`")
	}
	for _, m := range Measures() {
		assert.Contains(t, string(manual), "`"+string(m)+"`")
	}
}

func TestAMeterKeepsOnlyWhatIsAlive(t *testing.T) {
	c, err := kubetick.New()
	require.NoError(t, err)
	m, err := NewMeter(c, 0)
	require.NoError(t, err)
	require.NoError(t, c.ApplyYAML([]byte(`{apiVersion: batch/v1, kind: CronJob, metadata: {name: a}, spec: {schedule: "* * * * *",
		jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}}}`)))
	require.NoError(t, c.Advance(3*time.Hour+30*time.Second))
	assert.Equal(t, 180, m.tallies.At(1).succeeded)
	// The CronJob keeps three Jobs, with a pod each.
	assert.Equal(t, []int{1, 4, 0, 3, 3}, []int{m.tallies.Len(), m.owners.Len(), m.jobs.Len(), m.pods.Len(), m.onNode.Len()})
}
