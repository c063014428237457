package manifest_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick/internal/file/manifest"
)

const deployment = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
  annotations:
    example.com/note: |
      größer 服务
spec:
  replicas: 3
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: app
        image: nginx:1.27
        resources:
          limits:
            example.com/gpu: 1
            memory: 64Mi
`

const header = "apiVersion: v1\nkind: A\n"

func parseOne(t testing.TB, text string) manifest.Document {
	t.Helper()
	documents, err := manifest.Parse("f.yaml", []byte(text))
	require.NoError(t, err)
	require.Len(t, documents, 1)
	return documents[0]
}

func places(documents []manifest.Document) (all []string) {
	for _, d := range documents {
		all = append(all, fmt.Sprintf("%d %s %s %s", d.Line, d.GVK.GroupVersion(), d.GVK.Kind, d.Name))
	}
	return all
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := parseOne(t, deployment)
	assert.Equal(t, []string{"1 apps/v1 Deployment web"}, places([]manifest.Document{want}))
	assert.Equal(t, "shop", want.Namespace)

	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(deployment)
		require.NoError(t, err)
		return text
	}
	for name, text := range map[string]string{
		"CRLF":            strings.ReplaceAll(deployment, "\n", "\r\n"),
		"UTF-8 mark":      "\ufeff" + deployment,
		"UTF-16LE":        utf16(unicode.LittleEndian),
		"UTF-16BE":        utf16(unicode.BigEndian),
		"empty documents": "---\n# nothing\n---\n\n---\n" + deployment + "---\n...\n",
		"Latin-1 comment": "# gr\xf6\xdfer\n" + deployment,
		"anchors":         strings.NewReplacer("matchLabels: ", "matchLabels: &l ", "labels: {app: web}", "labels: {<<: *l}").Replace(deployment),
		"JSON":            "\ufeff" + string(want.JSON),
	} {
		assert.JSONEq(t, string(want.JSON), string(parseOne(t, text).JSON), name)
	}
}

var values = []string{
	"[yes, No, on, OFF, y, n, True, 'yes', \"no\", yEs, !!str on, !!bool yes]",
	"[0644, 0o17, 0x1F, 0b11, 1_000, +1, -0, 09, 1.0, 1e3, .5, 1., 18446744073709551615, 1e999, 12:30, !!float 3]",
	"[~, null, NULL, '', 2001-01-01, 2001-01-01T10:00:00Z, !!binary aGk=, !custom text, <<]",
	`"tab\t \"quote\" \\ \0 \u2028 \U0001F600"`,
	"{1: a, yes: b, 0x10: c, 1.5: d, '<<': e}",
	"{a: &a {k: 1, l: 1}, b: &b {k: 2, m: 2}, over: {<<: *a, k: 3}, under: {k: 3, <<: *a}, both: {<<: [*a, *b]}}",
	">-\n  folded\n  text",
}

func TestValuesMeanWhatTheyMeanToKubectl(t *testing.T) {
	for _, value := range values {
		text := header + "x: " + value
		want, err := yaml.YAMLToJSON([]byte(text))
		require.NoError(t, err)
		assert.JSONEq(t, string(want), string(parseOne(t, text).JSON), value)
	}
}

var layouts = map[string][]string{
	"":                                 nil,
	"# only a comment\n":               nil,
	"apiVersion: v1\nkind: List":       nil,
	header + "---\n# two\n" + header:   {"1 v1 A ", "5 v1 A "},
	"apiVersion: a/v1\nkind: DenyList": {"1 a/v1 DenyList "},
	"{\n  apiVersion: \"v1\", # KYAML\n  kind: \"A\",\n}\n---\n{apiVersion: v1, kind: B}":                                                     {"1 v1 A ", "6 v1 B "},
	`{"apiVersion":"v1","kind":"A","metadata":{"name":"\ud83d\ude00\/"}}` + "\n\t" + `{"apiVersion":"v1","kind":"B"}`:                         {"1 v1 A 😀/", "2 v1 B "},
	"apiVersion: v1\nkind: List\nitems:\n- apiVersion: a/v1\n  kind: A\n- apiVersion: v1\n  kind: PodList\n  items:\n  - metadata: {name: p}": {"4 a/v1 A ", "9 v1 Pod p"},
}

func TestDocumentsAndLists(t *testing.T) {
	for text, want := range layouts {
		documents, err := manifest.Parse("", []byte(text))
		require.NoError(t, err, text)
		assert.Equal(t, want, places(documents), text)
		for _, d := range documents {
			assert.Contains(t, string(d.JSON), fmt.Sprintf(`"kind":%q`, d.GVK.Kind))
		}
	}
}

func TestLargeListsKeepTheirItemsAndLines(t *testing.T) {
	const n = 300
	padding := strings.Repeat("x", 4000)
	item := "- metadata: {name: p}\n  x: |\n    - " + padding + "\n\n"
	jsonItem := "\n{\"metadata\": {\"name\": \"p\"},\n\"x\":\n\"- " + padding + "\\n\"\n}"
	for name, text := range map[string]string{
		"YAML":          "apiVersion: v1\nitems:\n" + strings.Repeat(item, n) + "kind: PodList\n",
		"CRLF":          strings.ReplaceAll("apiVersion: v1\nitems:\n"+strings.Repeat(item, n)+"kind: PodList", "\n", "\r\n"),
		"bare dash":     "apiVersion: v1\nitems:\n" + strings.Repeat(item, n-2) + strings.TrimSuffix(item, "\n") + "-\n " + item[1:] + "kind: PodList",
		"shared anchor": "apiVersion: &v v1\nitems:\n" + strings.Repeat(item, n-1) + item[:len(item)-1] + "  apiVersion: *v\n  kind: Pod\nkind: PodList",
		"JSON":          "{\"apiVersion\": \"v1\",\n\"items\": [" + strings.Repeat(jsonItem+",", n-1) + jsonItem + "], \"kind\": \"PodList\"}",
	} {
		documents, err := manifest.Parse("", []byte(text))
		require.NoError(t, err, name)
		require.Len(t, documents, n, name)
		for i, d := range documents {
			require.Equal(t, 3+4*i, d.Line, name)
			require.JSONEq(t, `{"apiVersion":"v1","kind":"Pod","metadata":{"name":"p"},"x":"- `+padding+`\n"}`, string(d.JSON), name)
		}
	}
	assert.Equal(t, "A", parseOne(t, header+"items:\n"+strings.Repeat(item, n)).GVK.Kind)
}

var refusals = map[string]string{
	"```yaml\n" + header:                                  `f.yaml:1: invalid YAML: the line is a Markdown fence`,
	"// note\n" + header:                                  `f.yaml:1: invalid YAML: "//" does not start a comment`,
	"kind: A":                                             `f.yaml:1: apiVersion is missing`,
	"apiVersion: v1\nKind: A":                             `f.yaml:2: kind is missing; is "Kind" meant to be "kind"?`,
	"apiVersion: a/b/c\nkind: A":                          `f.yaml:1: apiVersion: "a/b/c" is not a version`,
	"\n- a":                                               `f.yaml:2: expected an object with apiVersion and kind, found a list`,
	header + header:                                       `f.yaml:3: apiVersion: the key is repeated (first on line 1); is a "---" line missing`,
	header + "x:\n- a: 1\n  a: 2":                         `f.yaml:5: A: x[0].a: the key is repeated (first on line 4)`,
	header + "metadata: {name: 7}":                        `f.yaml:3: A: metadata.name: expected a string, found the number 7; quote the value`,
	header + "metadata:\n  name：a":                        `f.yaml:3: A: metadata: expected a map, found the string "name：a" (a key ends in a full-width colon`,
	header + "x:\n  a：1\n  b: 2":                          `f.yaml:4: invalid YAML: a key ends in a full-width colon`,
	header + "x:\n  a: 1\n\tb: 2":                         `f.yaml:5: invalid YAML: the line is indented with a tab`,
	header + "x: */5 * * * *":                             `f.yaml:3: invalid YAML: a value that starts with "*"`,
	header + "x:\n  a: 1\n  b: 1\n c: 2\nd: 3":            `f.yaml:6: invalid YAML: did not find expected key`,
	header + "x: *nowhere\nz: 1":                          `f.yaml:3: invalid YAML: unknown anchor 'nowhere'`,
	header + "x: {{ .Values.x }}":                         `f.yaml:3: A: x: a key cannot be a map; "{{" looks like a template`,
	header + "x: .inf":                                    `f.yaml:3: A: x: JSON has no number .inf`,
	header + "x: {<<: 1}":                                 `f.yaml:3: A: x.<<: expected a map or a list of maps`,
	header + "x: gr\xf6\xdfer":                            `f.yaml:3: A: x: the text is not UTF-8`,
	header + "x: &a [*a]":                                 `f.yaml:3: A: values nest deeper than the limit`,
	header + "x: &a {<<: *a}":                             `f.yaml:3: A: values nest deeper than the limit`,
	"apiVersion: v1\nkind: List\nItems: []":               `f.yaml:3: List: Items: unknown field; names are case-sensitive, so write "items"`,
	"apiVersion: v1\nkind: List\nitems:\n- kind: A":       `f.yaml:4: apiVersion is missing`,
	header + "x: &a 1\n---\n" + header + "x: *a":          `f.yaml:7: A: x: the anchor of *a is in another document`,
	"{\"kind\": \"A\",\n\"a\": 1,\n\"b\": [1 \"c\"}\n":    `f.yaml:3: invalid JSON: invalid character '"' after array element`,
	"{\"apiVersion\":\"v1\",\"kind\":\"A\",\n\"kind\":1}": `f.yaml:2: kind: the key is repeated`,
}

func TestRefusalsNameTheCauseAndThePlace(t *testing.T) {
	for text, want := range refusals {
		_, err := manifest.Parse("f.yaml", []byte(text))
		assert.ErrorContains(t, err, want, text)
	}
}

func TestLimits(t *testing.T) {
	bomb := func(level string) string {
		text := header + "a0: &a0 {k: " + strings.Repeat("v", 100) + ", " + strings.Repeat("k", 100) + ": v}\n"
		for i := range 40 {
			text += fmt.Sprintf("a%d: &a%[1]d "+level+"\n", i+1, fmt.Sprintf("*a%d, *a%[1]d", i))
		}
		return text
	}
	for _, c := range []struct{ text, want string }{
		{bomb("[%[2]s]"), "than the limit of 16 MiB"},
		{bomb("{<<: [%[2]s]}"), "aliases expand the file"},
		{header + "x: " + strings.Repeat("[", manifest.MaxDepth+1) + strings.Repeat("]", manifest.MaxDepth+1), "nest deeper"},
		{`{"apiVersion":"v1","kind":"A","x":"` + strings.Repeat("x", manifest.MaxObjectBytes) + `"}`, "the object is larger"},
		{header + "---\n" + strings.Repeat("x", manifest.MaxDocumentBytes), "line 3: the document is larger"},
	} {
		_, err := manifest.Parse("", []byte(c.text))
		assert.ErrorContains(t, err, c.want)
	}

	sparse := filepath.Join(t.TempDir(), "huge.yaml")
	require.NoError(t, os.WriteFile(sparse, nil, 0o600))
	require.NoError(t, os.Truncate(sparse, manifest.MaxFileBytes+1))
	_, err := manifest.Read(nil, sparse)
	assert.ErrorContains(t, err, "huge.yaml: the file is larger")
}

func TestRead(t *testing.T) {
	dir := t.TempDir()
	_, err := manifest.Read(nil, dir)
	require.ErrorContains(t, err, "holds no file")

	require.NoError(t, os.Mkdir(filepath.Join(dir, "sub.yaml"), 0o700))
	for _, name := range []string{"c.yaml", "a.yml", "b.json", "notes.txt", "sub.yaml/d.yaml"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(header), 0o600))
	}
	read, err := manifest.Read(strings.NewReader(header), dir, "-", filepath.Join(dir, "notes.txt"))
	require.NoError(t, err)
	var files []string
	for _, d := range read.Documents() {
		files = append(files, filepath.Base(d.File))
	}
	assert.Equal(t, []string{"a.yml", "b.json", "c.yaml", "stdin", "notes.txt"}, files)

	_, err = manifest.Read(nil, filepath.Join(dir, "absent.yaml"))
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

// FuzzParse checks that nothing panics, and that an object's JSON is valid and reads back as itself.
func FuzzParse(f *testing.F) {
	f.Add(deployment)
	for _, value := range values {
		f.Add(header + "x: " + value)
	}
	for text := range layouts {
		f.Add(text)
	}
	for text := range refusals {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		documents, err := manifest.Parse("f.yaml", []byte(text))
		if err != nil {
			require.Regexp(t, `^f\.yaml:[1-9]\d*: `, err.Error())
		}
		for _, d := range documents {
			require.True(t, json.Valid(d.JSON), "%s", d.JSON)
			require.JSONEq(t, string(d.JSON), string(parseOne(t, string(d.JSON)).JSON))
			if err := d.Decode(&appsv1.Deployment{}); err != nil {
				require.Regexp(t, `^f\.yaml:[1-9]\d*: `, err.Error())
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for _, n := range []int{1, 1000, 10_000} {
		text := []byte(strings.Repeat("---\n"+deployment, n))
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := manifest.Parse("", text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
