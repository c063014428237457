package system_test

import (
	"fmt"
	"math/rand/v2"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/effort"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/kubeclient"
	"github.com/kubetick/kubetick/whatif"
)

// The values in these tests are spelt with characters that no message has otherwise, apart from the Z of "A-Z".
var pieceOfAValue = regexp.MustCompile(`[QX]|[^-]Z|[789]{4}`)

const secretHead = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n"

func TestAnErrorAboutASecretNamesThePlaceAndNoValue(t *testing.T) {
	for body, want := range map[string]string{
		"data: {password: QZX2!}":                                       `line 5: Secret "db": data.password: expected base64 text, found a string`,
		"stringData:\n  pin: 789789":                                    `line 6: Secret "db": stringData.pin: expected a string, found a number; quote the value`,
		"stringData:\n  password:QZX":                                   `line 5: Secret "db": stringData: expected a map, found a string; write a space after the ":" of a key`,
		"stringData: {user: a,\n  password:QZX}":                        `line 6: Secret "db" is invalid: data[<redacted>]: Invalid value: "<redacted>": a valid config key`,
		"stringData:\n  password: *QZX":                                 `line 6: invalid YAML: unknown anchor; a value that starts with "*" is read as an alias`,
		"stringData:\n  password: !!int QZX":                            `line 6: Secret "db": stringData.password: the value is not a valid !!int`,
		"stringData:\n  a: {QZX: 1, QZX: 2}":                            `line 6: Secret "db": stringData.a: the key is repeated`,
		"stringData: {a: x,QZX, b: x,QZX}":                              `line 5: Secret "db": stringData.<redacted>: the key is repeated`,
		"stringData:\n  config: |\nQZX: a":                              `line 7: Secret "db": <redacted>: unknown field`,
		"stringdata: {password: QZX}":                                   `line 5: Secret "db": stringdata: unknown field; names are case-sensitive, so write "stringData"`,
		"stringData:\n  password:\n---\nQZX":                            `line 8: expected an object with apiVersion and kind, found a string`,
		"type: kubernetes.io/dockercfg\ndata: {a: UVpY}":                `data[.dockercfg]: Required value`,
		"type: kubernetes.io/dockercfg\nstringData:\n  .dockercfg: QZX": `line 7: Secret "db" is invalid: data[.dockercfg]: Invalid value: "<secret contents redacted>": must be a JSON object`,
	} {
		err := simtest.New(t).ApplyYAML([]byte(secretHead + body))
		require.ErrorContains(t, err, want, body)
		assert.NotRegexp(t, pieceOfAValue, err.Error())
	}

	s := simtest.New(t)
	assert.EqualError(t, s.ApplyFiles(secretHead+"stringData: {password: QZX}"), "the text of a manifest was given in place of a file's path")
	assert.ErrorContains(t, s.ApplyYAML([]byte(secretHead+"---\n"+simtest.Workload{Name: "web", Spec: "replicas: two"}.YAML())),
		`spec.replicas: expected an integer, found the string "two"`, "another kind's values are quoted")
}

func TestAnErrorAboutAPatchToASecretQuotesNoValue(t *testing.T) {
	s := simtest.New(t)
	s.Load(secretHead + "stringData: {password: QZX}") // The last-applied annotation holds it too.
	for _, c := range []struct {
		patchType   types.PatchType
		patch, want string
	}{
		{types.StrategicMergePatchType, `password:QZX`, "expected a map or a list, found a string"},
		{types.StrategicMergePatchType, `{stringData: {a: QZX, pin: 789789}}`, "stringData.pin: expected a string, found a number"},
		{types.StrategicMergePatchType, `{stringData: {a: QZX}, $patch: QZX}`, "error decoding patch"},
		{types.MergePatchType, `{stringData: {a: QZX}, immutable: maybe}`, "immutable: expected a boolean"},
		{types.JSONPatchType, `[{op: test, path: /data/QZX, value: QZX}]`, "a test operation failed"},
		{types.JSONPatchType, `[{op: remove, path: "/data/password:QZX"}]`, "a path that is missing"},
		{types.JSONPatchType, `[{op: copy, from: /metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration, path: /immutable}]`, "immutable: expected a boolean"},
	} {
		err := s.PatchAs("secret/db", c.patchType, c.patch)
		require.ErrorContains(t, err, c.want, c.patch)
		assert.NotRegexp(t, pieceOfAValue, err.Error())
	}
	err := s.ApplyYAML([]byte(secretHead + "$patch: {a: QZX}"))
	require.Error(t, err)
	assert.NotRegexp(t, pieceOfAValue, err.Error())

	_, err = kubetick.Create(s.Cluster, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "typed"}, StringData: map[string]string{"password=QZX": ""}})
	require.ErrorContains(t, err, "data[<redacted>]")
	assert.NotRegexp(t, pieceOfAValue, err.Error())
}

// A mangler writes Secrets with awkward values, and makes the slips that people make.
type mangler struct{ *rand.Rand }

func (m mangler) oneOf(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m mangler) value() string {
	if m.IntN(4) == 0 {
		return m.oneOf("", "-", "0.", "0x") + "789987" + m.oneOf("", "e999", "789789789789789789789", "s")
	}
	return m.oneOf("", "", "", "", "*", "&", "!", "!!int ", "!!binary ", "!!float ", "{", "[", "- ", "@", "%", "'", `"\`, "$(", "|", "? ") +
		"QZX" + m.oneOf("", "", "", ":", ": ", ",", "=", " ", "#", "}", ")", "\t", `"`, "kind") + "XZQ" + m.oneOf("", "", "!", "==", ")", ":")
}

func (m mangler) secret() string {
	values := m.oneOf("data", "stringData")
	body := m.oneOf(
		fmt.Sprintf("%s:\n  user: %s\n  password: %s\n", values, m.value(), m.value()),
		fmt.Sprintf("%s:\n  password: %s\n", values, m.value()),
		fmt.Sprintf("%s: {password: %s, again: %[2]s}\n", values, m.value()),
		fmt.Sprintf("%s:\n  config: |\n    user: %s\n    %s\n", values, m.value(), m.value()),
		fmt.Sprintf("type: kubernetes.io/dockerconfigjson\n%s:\n  .dockerconfigjson: '%s'\n", values, m.value()))
	quote := m.oneOf(`"`, `"`, "")
	return m.oneOf(secretHead+body, secretHead+body, body+secretHead,
		fmt.Sprintf("{\"%s\": {\n\"password\": %s%s%[2]s\n},\n\"apiVersion\": \"v1\", \"kind\": \"Secret\", \"metadata\": {\"name\": \"db\"}}\n", values, quote, m.value()))
}

func (m mangler) mangle(text string) string {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	i := m.IntN(len(lines))
	switch m.IntN(8) {
	case 0:
		lines[i] = m.oneOf(" ", "  ", "\t", "- ") + lines[i]
	case 1:
		lines[i] = strings.TrimPrefix(lines[i], m.oneOf(" ", "  ", "    "))
	case 2, 3:
		lines[i] = strings.Replace(lines[i], ": ", m.oneOf(":", "=", " ", "：", ":\n", ":\n  ", ": - "), 1)
	case 4:
		lines = slices.Delete(lines, i, i+1)
	case 5:
		lines = slices.Insert(lines, i, m.oneOf("---", lines[i]))
	}
	return strings.Join(lines, "\n") + "\n"
}

func asItem(text, margin string) string {
	return margin + "- " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+margin+"  ") + "\n"
}

// messagesAbout sends a text in by every door, and returns all that is said of it.
func messagesAbout(t *testing.T, text string) map[string]string {
	s := simtest.New(t)
	defer s.Close()
	said := map[string]string{"apply": fmt.Sprint(s.ApplyYAML([]byte(text)))}
	s.Load(secretHead + "stringData: {old: QZX}")
	said["apply again"] = fmt.Sprint(s.ApplyYAML([]byte(text)))
	said["list"] = fmt.Sprint(s.ApplyYAML([]byte("apiVersion: v1\nitems:\n" + asItem(text, "") + "kind: List\n")))
	said["patch"] = fmt.Sprint(s.Patch("secret/db", text))

	handler := kubeclient.Handler(s.Cluster)
	send := func(method, path, media, body string) {
		request, response := httptest.NewRequest(method, "/api/v1/namespaces/default/secrets"+path, strings.NewReader(body)), httptest.NewRecorder()
		request.Header.Set("Content-Type", "application/"+media)
		handler.ServeHTTP(response, request)
		door := method + path + " " + media
		if said[door] += fmt.Sprint(response.Header().Values("Warning")); response.Code >= 300 {
			said[door] += response.Body.String()
		}
	}
	bodies := []string{text}
	var loose unstructured.Unstructured
	if data, err := yaml.YAMLToJSON([]byte(text)); err == nil {
		bodies = append(bodies, string(data))
		if loose.UnmarshalJSON(data) == nil {
			_, err = kubetick.Create(s.Cluster, &loose)
			said["Go"] = fmt.Sprint(err, s.Apply(&loose))
		}
	}
	send("POST", "", "yaml", text)
	send("PATCH", "/db?fieldManager=test", "apply-patch+yaml", text)
	for _, body := range bodies {
		send("POST", "?fieldValidation=Strict", "json", body)
		send("PUT", "/db", "json", body)
		send("PATCH", "/db", "merge-patch+json", body)
		send("PATCH", "/db", "strategic-merge-patch+json", body)
		send("PATCH", "/db", "json-patch+json", `[{"op": "replace", "path": "", "value": `+body+`}]`)
	}
	said["warnings and journal"] = fmt.Sprint(s.Warnings(), s.Journal())

	dumped, err := kubetick.New(kubetick.WithDumpYAML([]byte(text)))
	if said["dump"] = fmt.Sprint(err); err == nil {
		said["dump"] = fmt.Sprint(dumped.Warnings())
		dumped.Close()
	}

	var scenario *whatif.Scenario
	file, err := whatif.Parse("s.yaml", []byte("apiVersion: kubetick.io/v1\nkind: Scenario\nspec:\n  duration: 1s\n  manifests:\n"+asItem(text, "  ")))
	if err == nil {
		scenario, err = file.Scenario(nil)
	}
	if err == nil {
		_, err = scenario.Run(t.Context())
	}
	said["scenario"] = fmt.Sprint(err)
	return said
}

func TestNoMessageQuotesAMangledSecret(t *testing.T) {
	seeds, refused := effort.Seeds(150, 6000), uint64(0)
	for seed := range seeds {
		m := mangler{rand.New(rand.NewPCG(seed, 0))}
		text := m.mangle(m.secret())
		said := messagesAbout(t, text)
		if said["apply"] != "<nil>" {
			refused++
		}
		for door, message := range said {
			if pieceOfAValue.MatchString(message) {
				t.Fatalf("seed %d, %s: %s\n%s", seed, door, message, text)
			}
		}
	}
	assert.Greater(t, refused, seeds/2)
}
