package kubeclient_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/testing/effort"
	"github.com/kubetick/kubetick/kubeclient"
)

const (
	maps        = "/api/v1/namespaces/default/configmaps"
	deployments = "/apis/apps/v1/namespaces/default/deployments"
	customs     = "/apis/example.com/v1/namespaces/default/widgets"

	protobuf       = "application/vnd.kubernetes.protobuf"
	mergePatch     = "application/merge-patch+json"
	jsonPatch      = "application/json-patch+json"
	strategicPatch = "application/strategic-merge-patch+json"
	applyPatch     = "application/apply-patch+yaml"
)

type request struct{ method, path, media, body, accept string }

func (r request) to(h http.Handler) *httptest.ResponseRecorder {
	sent, reply := httptest.NewRequest(cmp.Or(r.method, http.MethodGet), r.path, strings.NewReader(r.body)), httptest.NewRecorder()
	sent.Header = http.Header{"Content-Type": {r.media}, "Accept": {r.accept}, "User-Agent": {"tester/1.0"}}
	h.ServeHTTP(reply, sent)
	return reply
}

func furnished(t *testing.T) *kubetick.Cluster {
	c := newCluster(t)
	require.NoError(t, c.ApplyYAML([]byte(widgets+"---\n{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {}}")))
	require.NoError(t, c.Apply(web(t, 1), configMap("a")))
	require.NoError(t, c.Settle())
	return c
}

func enveloped(t *testing.T, obj interface{ Marshal() ([]byte, error) }, edit func([]byte) []byte) string {
	raw, err := obj.Marshal()
	require.NoError(t, err)
	data, err := (&runtime.Unknown{Raw: edit(raw)}).Marshal()
	require.NoError(t, err)
	return "k8s\x00" + string(data)
}

func TestRefusals(t *testing.T) {
	c := furnished(t)
	h, before := kubeclient.Handler(c), version(t, c)
	endless := web(t, 1)
	require.NoError(t, json.Unmarshal([]byte(`{"cpu":"123456789012"}`), &endless.Spec.Template.Spec.Overhead))
	endlessQuantity := enveloped(t, endless, func(raw []byte) []byte { return bytes.Replace(raw, []byte("123456789012"), []byte("1e-999999999"), 1) })
	for _, test := range []struct {
		request
		code    int
		message string
	}{
		{request{path: "/nowhere"}, 404, "could not find"},
		{request{path: "/api/v1/namespaces//pods"}, 404, "could not find"},
		{request{path: "/apis//v1/pods"}, 404, "could not find"},
		{request{path: "/api/v2"}, 404, "could not find"},
		{request{path: "/openapi/v3/apis/none/v1"}, 404, "could not find"},
		{request{path: "/api/v1/configmaps/a"}, 404, "could not find"},
		{request{path: "/api/v1/namespaces/default/nodes"}, 404, "could not find"},
		{request{path: maps + "/a/status"}, 404, "could not find"},
		{request{path: deployments + "/web/status/more"}, 404, "could not find"},
		{request{path: "/api/v1/namespaces/default/pods/p/log"}, 404, `pods "p" not found`},
		{request{path: "/api/v1/namespaces/default/pods/p/log?tailLines=many"}, 400, "tailLines"},
		{request{path: "/api/v1/namespaces/default/pods/p/log?sinceTime=noon"}, 400, "sinceTime"},
		{request{path: "/api/v1/namespaces/default/pods/p/log?sinceTime=2000-01-01T00:00:00Z&sinceSeconds=1"}, 422, "at most one"},
		{request{method: "POST", path: "/api/v1/namespaces/default/pods/p/exec"}, 400, "no container runs"},
		{request{method: "POST", path: "/api/v1/namespaces/default/pods/p/portforward"}, 400, "no network"},
		{request{path: "/api/v1/nodes/node-1/proxy/a/b"}, 400, "no network"},
		{request{method: "POST", path: "/version"}, 405, "does not allow"},
		{request{method: "POST", path: maps + "/a"}, 405, "does not allow"},
		{request{method: "TRACE", path: maps + "/a"}, 405, "does not allow"},
		{request{method: "DELETE", path: deployments + "/web/scale"}, 405, "does not allow"},
		{request{method: "DELETE", path: "/api/v1/configmaps"}, 405, "does not allow"},
		{request{path: maps, accept: "text/html"}, 406, "media types"},
		{request{path: customs, accept: protobuf}, 406, "media types"},
		{request{path: maps + "?%zz"}, 400, "malformed query"},
		{request{path: maps + "?limit=many"}, 400, "many"},
		{request{path: maps + "?resourceVersion=x"}, 400, "resource version"},
		{request{path: maps + "?continue=x"}, 400, "continue token"},
		{request{path: maps + "?labelSelector=a+b"}, 400, "'b'"},
		{request{path: maps + "?fieldSelector=a%3Db"}, 400, "not a known field selector"},
		{request{path: maps + "?watch=1&sendInitialEvents=true"}, 422, "resourceVersionMatch"},
		{request{path: maps + "?resourceVersion=999999"}, 504, "Too large"},
		{request{path: maps + "?includeObject=x", accept: "application/json;as=Table;v=v1;g=meta.k8s.io"}, 400, "includeObject"},
		{request{method: "POST", path: maps + "?dryRun=maybe", body: "{}"}, 422, "dryRun"},
		{request{method: "POST", path: maps, body: "{"}, 400, "cannot be handled as a ConfigMap"},
		{request{method: "POST", path: maps, body: strings.Repeat("[", 100_000)}, 400, "cannot be handled"},
		{request{method: "POST", path: maps, body: strings.Repeat(" ", api.MaxObjectBytes+1)}, 413, "limit"},
		{request{method: "POST", path: maps, body: `{"kind":"Secret"}`}, 400, "not a ConfigMap"},
		{request{method: "POST", path: maps, body: `{"metadata":{"name":"b","namespace":"other"}}`}, 400, "namespace"},
		{request{method: "POST", path: maps + "?fieldValidation=Strict", body: `{"metadata":{"name":"b"},"datum":1}`}, 400, `unknown field "datum"`},
		{request{method: "POST", path: maps, media: "text/plain", body: "{}"}, 415, "unknown format"},
		{request{method: "POST", path: maps, media: "application/yaml", body: "a: ["}, 400, "YAML"},
		{request{method: "POST", path: maps, media: protobuf, body: "{}"}, 400, "protobuf"},
		{request{method: "POST", path: deployments, media: protobuf, body: endlessQuantity}, 400, "digits"},
		{request{method: "POST", path: deployments, body: `{"spec":{"template":{"spec":{"overhead":{"cpu":"1e-999999999"}}}}}`}, 400, "overhead"},
		{request{method: "POST", path: customs, body: "null"}, 400, "not a Widget"},
		{request{method: "POST", path: customs, body: `{"metadata":5}`}, 400, "cannot be handled as a Widget"},
		{request{method: "POST", path: customs, body: `{"metadata":{"name":"b"}}`}, 400, "kind is missing"},
		{request{method: "PATCH", path: customs + "/w", media: mergePatch, body: `{"metadata":{"resourceVersion":null}}`}, 422, "must be specified"},
		{request{method: "PATCH", path: maps + "/a", media: mergePatch, body: `{"metadata":{"uid":"x"}}`}, 422, "field is immutable"},
		{request{method: "PATCH", path: maps + "/a?fieldManager=m", media: applyPatch, body: `{apiVersion: v1, kind: ConfigMap, metadata: {name: a, uid: x}}`}, 422, "field is immutable"},
		{request{method: "DELETE", path: maps + "?labelSelector=none&propagationPolicy=x"}, 422, "propagationPolicy"},
		{request{method: "PUT", path: maps + "/a", body: `{"metadata":{"name":"b"}}`}, 400, "does not match the name"},
		{request{method: "PUT", path: maps + "/b", body: `{"metadata":{"name":"b"}}`}, 404, `"b" not found`},
		{request{method: "PATCH", path: maps + "/a", media: "application/json", body: "{}"}, 415, "unknown format"},
		{request{method: "PATCH", path: maps + "/a?force=true", media: mergePatch, body: "{}"}, 422, "force"},
		{request{method: "PATCH", path: maps + "/a", media: applyPatch, body: "{}"}, 422, "fieldManager"},
		{request{method: "PATCH", path: maps + "/a?fieldManager=m", media: applyPatch}, 400, "one object"},
		{request{method: "PATCH", path: customs + "/w", media: strategicPatch, body: "{}"}, 415, "unknown format"},
		{request{method: "DELETE", path: maps + "/a?propagationPolicy=x"}, 422, "propagationPolicy"},
		{request{method: "DELETE", path: maps + "/a", body: `{"preconditions":{"uid":"x"}}`}, 409, "UID"},
	} {
		reply, status := test.to(h), metav1.Status{}
		require.NoError(t, json.Unmarshal(reply.Body.Bytes(), &status), test.path)
		assert.Equal(t, []any{test.code, test.code, "Status"}, []any{reply.Code, int(status.Code), status.Kind}, "%s %s: %s", test.method, test.path, status.Message)
		assert.Contains(t, status.Message, test.message, "%s %s", test.method, test.path)
	}
	assert.Equal(t, before, version(t, c), "a refusal changes nothing")
}

func TestDamagedBodiesGetCleanAnswers(t *testing.T) {
	c, random := furnished(t), rand.New(rand.NewPCG(1, 2))
	h := kubeclient.Handler(c, kubeclient.WithManagedFields(), kubeclient.AfterWrite(c.Settle))
	deployment, widget := request{path: deployments + "/web"}.to(h).Body.String(), request{path: customs + "/w"}.to(h).Body.String()
	definition := request{path: "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.example.com"}
	definition.body = definition.to(h).Body.String()
	for _, r := range []request{
		{method: "PUT", path: deployments + "/web", body: deployment},
		{method: "PUT", path: deployments + "/web/status", body: deployment},
		{method: "PATCH", path: deployments + "/web", media: strategicPatch, body: deployment},
		{method: "PATCH", path: deployments + "/web", media: mergePatch, body: deployment},
		{method: "PATCH", path: deployments + "/web", media: jsonPatch, body: `[{"op":"copy","from":"/spec/selector","path":"/status/x"},{"op":"test","path":"/spec/replicas","value":1}]`},
		{method: "PATCH", path: deployments + "/web/scale", media: mergePatch, body: `{"metadata":{"name":"web"},"spec":{"replicas":2}}`},
		{method: "PATCH", path: deployments + "/web?fieldManager=m", media: applyPatch, body: withoutOwners(t, deployment)},
		{method: "PUT", path: customs + "/w", body: widget},
		{method: "PUT", path: customs + "/w/status", body: widget},
		{method: "PATCH", path: customs + "/w", media: mergePatch, body: widget},
		{method: "PATCH", path: customs + "/w?fieldManager=m", media: applyPatch, body: withoutOwners(t, widget)},
		{method: "PUT", path: definition.path, body: definition.body},
		{method: "PUT", path: deployments + "/web", media: protobuf},
	} {
		whole, separator := r.body, "?"
		if strings.Contains(r.path, "?") {
			separator = "&"
		}
		r.path += separator + "dryRun=All"
		for range effort.Count(10, 150) {
			if r.media == protobuf {
				r.body = enveloped(t, web(t, 1), func(raw []byte) []byte {
					raw[random.IntN(len(raw))] = byte(random.Uint32())
					return raw
				})
			} else {
				r.body = damaged(t, whole, random)
			}
			reply := r.to(h)
			require.Less(t, reply.Code, 500, "%s %s\n%s\n%s", r.method, r.path, r.body, reply.Body)
		}
	}
}

func withoutOwners(t *testing.T, text string) string {
	var obj map[string]any
	require.NoError(t, json.Unmarshal([]byte(text), &obj))
	delete(obj["metadata"].(map[string]any), "managedFields")
	data, err := json.Marshal(obj)
	require.NoError(t, err)
	return string(data)
}

// damaged replaces a few values of a JSON document with ones of other types.
func damaged(t *testing.T, text string, random *rand.Rand) string {
	var root any
	require.NoError(t, json.Unmarshal([]byte(text), &root))
	odd, oneIn := []any{nil, nil, -1, "", true, []any{nil}, []any{[]any{}}, map[string]any{}, map[string]any{"$patch": "delete"}, 1e30}, 4+len(text)/40
	var walk func(value any) any
	walk = func(value any) any {
		if random.IntN(oneIn) == 0 {
			return odd[random.IntN(len(odd))]
		}
		switch v := value.(type) {
		case []any:
			for i := range v {
				v[i] = walk(v[i])
			}
		case map[string]any:
			for _, key := range sets.List(sets.KeySet(v)) {
				v[key] = walk(v[key])
			}
		}
		return value
	}
	data, err := json.Marshal(walk(root))
	require.NoError(t, err)
	return string(data)
}

func TestWarnings(t *testing.T) {
	h := kubeclient.Handler(furnished(t))
	reply := request{method: "POST", path: maps, media: "application/yaml", body: "{apiVersion: v1, kind: ConfigMap, metadata: {name: b}, datum: 1}"}.to(h)
	assert.Equal(t, http.StatusCreated, reply.Code)
	assert.Equal(t, []string{`299 - "unknown field \"datum\""`}, reply.Header()["Warning"])
	assert.Contains(t, request{path: "/api/v1/endpoints"}.to(h).Header().Get("Warning"), "v1 Endpoints is deprecated")
	reply = request{path: "/apis/example.com/v1beta1/widgets"}.to(h)
	assert.Equal(t, []string{`299 - "example.com/v1beta1 Widget is deprecated; use example.com/v1 Widget"`}, reply.Header()["Warning"])
}

func TestManagedFieldsSurviveARoundTrip(t *testing.T) {
	h := kubeclient.Handler(newCluster(t), kubeclient.WithManagedFields())
	created := request{method: "POST", path: maps, body: `{"metadata":{"name":"a"},"data":{"x":"1"}}`}.to(h).Body.String()
	assert.JSONEq(t, created, request{path: maps + "/a"}.to(h).Body.String())
	assert.JSONEq(t, created, request{method: "PUT", path: maps + "/a", body: created}.to(h).Body.String())

	var changed corev1.ConfigMap
	reply := request{method: "PUT", path: maps + "/a?fieldManager=second", body: strings.Replace(created, `"x":"1"`, `"x":"1","y":"2"`, 1)}.to(h)
	require.NoError(t, json.Unmarshal(reply.Body.Bytes(), &changed))
	owners := map[string]string{}
	for _, entry := range changed.ManagedFields {
		owners[entry.Manager] = string(entry.FieldsV1.Raw)
	}
	assert.Equal(t, map[string]string{"tester": `{"f:data":{".":{},"f:x":{}}}`, "second": `{"f:data":{"f:y":{}}}`}, owners)
}

func TestOtherForms(t *testing.T) {
	h := kubeclient.Handler(furnished(t))
	for _, path := range []string{"/healthz", "/livez", "/readyz"} {
		assert.Equal(t, "ok", request{path: path}.to(h).Body.String())
	}
	assert.Contains(t, request{path: maps + "/a", accept: "application/yaml"}.to(h).Body.String(), "kind: ConfigMap\n")
	assert.Contains(t, request{path: customs, accept: protobuf + ", application/json"}.to(h).Body.String(), `"kind":"WidgetList"`)
	assert.Equal(t, http.StatusCreated, request{method: "PUT", path: "/apis/coordination.k8s.io/v1/namespaces/default/leases/l", body: `{"metadata":{"name":"l"}}`}.to(h).Code)
	assert.Contains(t, request{method: "DELETE", path: maps + "/a"}.to(h).Body.String(), `"status":"Success"`)
}

func TestOnlyCustomItemsNameTheirKind(t *testing.T) {
	h := kubeclient.Handler(furnished(t))
	assert.NotContains(t, request{path: maps}.to(h).Body.String(), `"kind":"ConfigMap"`)
	assert.Contains(t, request{path: customs}.to(h).Body.String(), `"kind":"Widget"`)
}

func TestWhatADeletionReturns(t *testing.T) {
	h := kubeclient.Handler(newCluster(t))
	for path, test := range map[string]struct {
		body, kind string
		code       int
	}{
		maps: {`{"metadata":{"name":"a","finalizers":["example.com/hold"]}}`, "ConfigMap", http.StatusAccepted},
		"/api/v1/namespaces/default/podtemplates":                         {`{"metadata":{"name":"a"},"template":{"spec":{"containers":[{"name":"c","image":"i"}]}}}`, "PodTemplate", http.StatusOK},
		"/apis/storage.k8s.io/v1/namespaces/default/csistoragecapacities": {`{"metadata":{"name":"a"},"storageClassName":"a"}`, "Status", http.StatusOK},
	} {
		require.Equal(t, http.StatusCreated, request{method: "POST", path: path, body: test.body}.to(h).Code)
		reply := request{method: "DELETE", path: path + "/a?orphanDependents=false"}.to(h)
		assert.Equal(t, test.code, reply.Code, path)
		assert.Contains(t, reply.Body.String(), `"kind":"`+test.kind+`"`)
	}
}

func TestAnAppliedScaleMayLeaveReplicasOut(t *testing.T) {
	h := kubeclient.Handler(furnished(t))
	scale := request{method: "PATCH", path: deployments + "/web/scale?fieldManager=m&force=true", media: applyPatch, body: "apiVersion: autoscaling/v1\nkind: Scale\nmetadata: {name: web}"}
	assert.Contains(t, scale.to(h).Body.String(), `"spec":{"replicas":1}`)
	scale.body += "\nspec: {replicas: 0}"
	assert.Contains(t, scale.to(h).Body.String(), `"spec":{}`)
}
