package api_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/api/internal/defaults"
	"github.com/kubetick/kubetick/store"
)

// A verdict is on the base of a kind patched by With or, if there is an Update
// or a Status, on that patch to the stored result.
type verdict struct {
	Kind                 string
	With, Update, Status json.RawMessage
	Errors, Warnings     []string
}

func TestVerdictsAreThoseOfTheRealServer(t *testing.T) {
	var bases map[string]json.RawMessage
	readYAML(t, "testdata/bases.yaml", &bases)
	files, err := filepath.Glob("testdata/verdicts/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	decoder := newDecoder(t)
	for _, file := range files {
		var verdicts []verdict
		readYAML(t, file, &verdicts)
		for i, v := range verdicts {
			t.Run(fmt.Sprint(filepath.Base(file), "/", i), func(t *testing.T) {
				identity := fmt.Appendf(nil, `{"kind": %q, "metadata": {"name": "web", "uid": "the-uid"}}`, v.Kind)
				obj := patched(t, decoder, bases[v.Kind], identity, v.With)
				admit(obj)
				v.check(t, decoder, obj)
			})
		}
	}
}

func (v verdict) check(t *testing.T, decoder runtime.Decoder, obj runtime.Object) {
	var old runtime.Object
	if v.Update != nil || v.Status != nil {
		stored, err := json.Marshal(obj)
		require.NoError(t, err)
		old, obj = obj, patched(t, decoder, stored, v.Update, v.Status)
		if service, ok := obj.(*corev1.Service); ok {
			defaults.ServiceUpdate(service, old.(*corev1.Service))
		}
	}
	untouched := obj.DeepCopyObject()
	name := obj.(metav1.Object).GetName()
	errs := problemsOf(obj, old)
	if v.Status != nil {
		errs = api.RulesOf(obj).Status(obj, old)
	}
	for _, problem := range api.RulesOf(obj).Name(name, false) {
		errs = append(errs, field.Invalid(field.NewPath("metadata", "name"), name, problem))
	}
	// The one known difference: the real server quotes a character of a Secret's value.
	const redacted = `"<secret contents redacted>": `
	for i, recorded := range v.Errors {
		if before, _, quotes := strings.Cut(recorded, redacted+"invalid character"); quotes {
			v.Errors[i] = before + redacted + "must be a JSON object"
		}
	}
	assert.Equal(t, v.Errors, messages(errs), "%s %s %s%s", v.Kind, v.With, v.Update, v.Status)
	if len(v.Errors) == 0 && old == nil {
		assert.Equal(t, oneSpaced(v.Warnings), oneSpaced(api.RulesOf(obj).Warnings(obj)), "%s %s", v.Kind, v.With)
	}
	assert.Equal(t, untouched, obj)
}

// messages lists each distinct complaint once, as the server's reply does.
func messages(errs field.ErrorList) []string {
	var texts []string
	for _, err := range errs {
		if !slices.Contains(texts, err.Error()) {
			texts = append(texts, err.Error())
		}
	}
	return oneSpaced(texts)
}

// oneSpaced removes a double space that only some versions of apimachinery have.
func oneSpaced(texts []string) []string {
	for i, text := range texts {
		texts[i] = strings.ReplaceAll(text, "',  or", "', or")
	}
	return texts
}

// admit does what comes between the defaults and the validation of a new object.
func admit(obj runtime.Object) {
	switch o := obj.(type) {
	case *batchv1.Job:
		defaults.JobSelector(o)
	case *corev1.Pod:
		o.Spec.ServiceAccountName = cmp.Or(o.Spec.ServiceAccountName, "default")
		api.Pods.Default(o)
		defaults.PodSelectors(o)
	}
}

func patched(t *testing.T, decoder runtime.Decoder, document []byte, patches ...[]byte) runtime.Object {
	for _, patch := range patches {
		if patch != nil {
			var err error
			document, err = jsonpatch.MergePatch(document, patch)
			require.NoError(t, err)
		}
	}
	obj, _, err := decoder.Decode(document, nil, nil)
	require.NoError(t, err)
	api.BuiltInKind(obj).Default(obj.(store.Object))
	return obj
}

func newDecoder(t *testing.T) runtime.Decoder {
	scheme := runtime.NewScheme()
	groups := runtime.NewSchemeBuilder(admissionv1.AddToScheme, appsv1.AddToScheme, autoscalingv2.AddToScheme,
		batchv1.AddToScheme, corev1.AddToScheme, discoveryv1.AddToScheme, networkingv1.AddToScheme,
		policyv1.AddToScheme, rbacv1.AddToScheme, schedulingv1.AddToScheme, storagev1.AddToScheme)
	require.NoError(t, groups.AddToScheme(scheme))
	return serializer.NewCodecFactory(scheme).UniversalDeserializer()
}

func readYAML[T any](t testing.TB, file string, into *T) {
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	require.NoError(t, yaml.UnmarshalStrict(text, into))
}

func problemsOf(obj, old runtime.Object) field.ErrorList { return api.RulesOf(obj).Object(obj, old) }
