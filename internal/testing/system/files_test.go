package system_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// note is both a manifest and a patch.
const note = `apiVersion: v1
kind: ConfigMap
metadata:
  name: note
  labels: {app: web}
data:
  app: web
  text: |
    größer
    服务 🙂
`

// waysIn returns, for each way to hand over a text, what makes a cluster of it.
func waysIn(t *testing.T) map[string]func(text string) (*kubetick.Cluster, error) {
	onNew := func(use func(*kubetick.Cluster, string) error) func(string) (*kubetick.Cluster, error) {
		return func(text string) (*kubetick.Cluster, error) {
			c := newCluster(t, 0)
			return c, use(c, text)
		}
	}
	path := filepath.Join(t.TempDir(), "note.yaml")
	written := func(text string) string {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	return map[string]func(string) (*kubetick.Cluster, error){
		"text":  onNew(func(c *kubetick.Cluster, text string) error { return c.ApplyYAML([]byte(text)) }),
		"file":  onNew(func(c *kubetick.Cluster, text string) error { return c.ApplyFiles(written(text)) }),
		"stdin": onNew(func(c *kubetick.Cluster, text string) error { return c.ApplyFrom(strings.NewReader(text), "-") }),
		"patch": onNew(func(c *kubetick.Cluster, text string) error {
			require.NoError(t, c.ApplyYAML([]byte(configMap("note", ""))))
			return c.Patch("cm/note", text)
		}),
		"dump": func(text string) (*kubetick.Cluster, error) { return kubetick.New(kubetick.WithDump(written(text))) },
	}
}

func inUTF16(t *testing.T, order unicode.Endianness, text string) string {
	wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	return wide
}

func TestEveryWayInReadsFilesAsPeopleSaveThem(t *testing.T) {
	crlf := strings.ReplaceAll(note, "\n", "\r\n")
	stored := func(c *kubetick.Cluster) *corev1.ConfigMap {
		return simtest.Get[corev1.ConfigMap](simtest.Wrap(t, c), "note")
	}
	for way, read := range waysIn(t) {
		clean, err := read(note)
		require.NoError(t, err, way)
		want := stored(clean)
		require.Equal(t, "größer\n服务 🙂\n", want.Data["text"], way)
		for name, text := range map[string]string{
			"CRLF":            crlf,
			"UTF-8 mark":      "\ufeff" + crlf,
			"UTF-16LE":        inUTF16(t, unicode.LittleEndian, crlf),
			"UTF-16BE":        inUTF16(t, unicode.BigEndian, note),
			"empty documents": "---\r\n# nothing\r\n---\r\n" + crlf + "---\r\n",
			"joined files":    "\ufeff# nothing\r\n---\r\n\ufeff" + crlf,
			"merge key":       strings.NewReplacer("labels: ", "labels: &l ", "  app: web", "  <<: *l").Replace(note),
		} {
			if c, err := read(text); assert.NoError(t, err, "%s, %s", way, name) {
				assert.Equal(t, want, stored(c), "%s, %s", way, name)
			}
		}
	}
}

func TestEveryWayInNamesASlipAndItsLine(t *testing.T) {
	file := savedBytes(t, newCluster(t, 0))
	for way, read := range waysIn(t) {
		for text, want := range map[string]string{
			strings.Replace(note, "  labels", "\tlabels", 1): `\b5: invalid YAML: the line is indented with a tab`,
			strings.Replace(note, "name: ", "name：", 1):      `\b4: invalid YAML: a key ends in a full-width colon`,
			note + note:  `\b11: apiVersion: the key is repeated \(first on line 1\); is a "---" line missing`,
			string(file): `this is a saved cluster, not YAML or JSON: open it with --load`,
		} {
			_, err := read(text)
			require.Error(t, err, way)
			assert.Regexp(t, want, err.Error(), way)
		}
	}
}

func TestAScenarioIsNeitherAManifestNorADump(t *testing.T) {
	for _, way := range []string{"file", "dump"} {
		_, err := waysIn(t)[way]("{apiVersion: kubetick.io/v1, kind: Scenario, metadata: {name: s}}")
		assert.ErrorContains(t, err, `note.yaml:1: Scenario "s": this is a scenario`)
	}
}

func TestAPatchIsOneDocument(t *testing.T) {
	s := simtest.New(t)
	s.Load(note)
	require.ErrorContains(t, s.Patch("cm/note", "data: {a: b}\n---\ndata: {c: d}"), "line 3: a second document begins")
	require.ErrorContains(t, s.Patch("cm/note", "data：{}"), "a key ends in a full-width colon")
}

func TestARefusalNamesItsObjectOnce(t *testing.T) {
	s := simtest.New(t)
	require.EqualError(t, s.ApplyYAML([]byte(workload{Name: "web", Spec: "replicas: -1"}.YAML())),
		`line 1: Deployment.apps "web" is invalid: spec.replicas: Invalid value: -1: must be greater than or equal to 0`)
	require.EqualError(t, s.ApplyYAML([]byte(workload{Kind: "Pod", Name: "web", Pod: "priorityClassName: top"}.YAML())),
		`line 1: pods "web" is forbidden: no PriorityClass with name top was found`)
	require.EqualError(t, s.ApplyYAML([]byte(configMap("shop", "namespace: shop"))), `line 1: ConfigMap "shop": namespaces "shop" not found`)
}

func TestTheCoreAPIServiceHasAValidName(t *testing.T) {
	require.NoError(t, simtest.New(t).ApplyYAML([]byte("{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.}, spec: {version: v1}}")))
}

func TestADumpThatIsAppliedSaysWhatItIs(t *testing.T) {
	const hint = "looks like a dump of a cluster"
	require.ErrorContains(t, simtest.New(t).ApplyFiles("testdata/dumps/healthy-everything.json"), "healthy-everything.json "+hint)

	s := simtest.New(t)
	s.Load(note, configMap("exported", `resourceVersion: "7", uid: u`))
	require.Empty(t, s.Warnings())
	s.Load(note, configMap("owned", `resourceVersion: "7", ownerReferences: [{apiVersion: v1, kind: Secret, name: s, uid: u}]`))
	require.Contains(t, strings.Join(s.Warnings(), "\n"), hint)
}

func TestLoadSaysWhatAFileIs(t *testing.T) {
	const asText, other = "a saved cluster that has been copied as text", "not a saved cluster, but a manifest, a scenario or a dump"
	file := string(savedBytes(t, newCluster(t, 1)))
	for text, want := range map[string]string{
		strings.ReplaceAll(file, "\n", "\r\n"): asText,
		strings.ToValidUTF8(file, "?"):         asText,
		"\ufeff" + file:                        asText,
		inUTF16(t, unicode.LittleEndian, file): asText,
		note:                                   other,
		inUTF16(t, unicode.LittleEndian, note): other,
	} {
		_, err := kubetick.Load(bytes.NewBufferString(text))
		assert.ErrorContains(t, err, want)
	}
}
