package manifest_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubetick/kubetick/internal/file/manifest"
)

func TestDecode(t *testing.T) {
	d := parseOne(t, strings.Replace(deployment, "nginx:1.27", `"1e999999999"`, 1))

	var typed appsv1.Deployment
	require.NoError(t, d.Decode(&typed))
	assert.Equal(t, "1e999999999", typed.Spec.Template.Spec.Containers[0].Image)
	assert.Equal(t, "64Mi", typed.Spec.Template.Spec.Containers[0].Resources.Limits.Memory().String())

	var loose unstructured.Unstructured
	require.NoError(t, d.Decode(&loose))
	assert.Equal(t, int64(3), loose.Object["spec"].(map[string]any)["replicas"])
}

func TestDecodeNamesLineAndPath(t *testing.T) {
	const container = `: Deployment "web": spec.template.spec.containers[0].`
	for _, c := range []struct{ from, to, want string }{
		{"replicas: 3", `replicas: "3"`, `10: Deployment "web": spec.replicas: expected an integer, found the string "3"; remove the quotes`},
		{"replicas: 3", "replicas: 3000000000", `10: Deployment "web": spec.replicas: 3000000000 does not fit in 32 bits`},
		{"replicas: 3", "a: 1\n  b: 2", `10: Deployment "web": spec.a: unknown field` + "\n" + `f.yaml:11: Deployment "web": spec.b: unknown field`},
		{"namespace: shop", "creationTimestamp: soon", `5: Deployment "web": metadata.creationTimestamp: cannot read the string "soon"`},
		{"- name", "  name", `17: Deployment "web": spec.template.spec.containers: expected a list, found a map; start each item with "- "`},
		{"image:", "Image:", "19" + container + `Image: unknown field; names are case-sensitive, so write "image"`},
		{"nginx:1.27", "yes", "19" + container + "image: expected a string, found the boolean true; quote the value"},
		{"gpu: 1", "gpu: one", "22" + container + "resources.limits[example.com/gpu]: expected a quantity"},
		{"64Mi", "1e999999999", "23" + container + `resources.limits.memory: the quantity "1e999999999" is past the limit`},
		{"64Mi", `" 1E-999999999"`, "23" + container + "resources.limits.memory: the quantity"},
		{"64Mi", strings.Repeat("9", 1000) + "Mi", "23" + container + "resources.limits.memory: the quantity"},
	} {
		err := parseOne(t, strings.Replace(deployment, c.from, c.to, 1)).Decode(&appsv1.Deployment{})
		assert.ErrorContains(t, err, "f.yaml:"+c.want)
	}
}

func TestWrap(t *testing.T) {
	d := parseOne(t, "# web\n"+deployment)
	require.NoError(t, d.Wrap(nil))
	require.EqualError(t, d.Wrap(io.EOF), `f.yaml:2: Deployment "web": EOF`)
	require.ErrorIs(t, d.Wrap(io.EOF), io.EOF)

	for path, line := range map[string]string{
		"spec.replicas":                                                      "11",
		"spec.replicasets":                                                   "10",
		"metadata.annotations.example.com/note":                              "8",
		"spec.template.spec.containers[0].image":                             "20",
		"spec.template.spec.containers[0].ports":                             "19",
		"spec.template.spec.containers[1].image":                             "18",
		"spec.template.spec.containers[0].resources.limits[example.com/gpu]": "23",
		"status": "2",
	} {
		err := d.Wrap(apierrors.NewInvalid(d.GVK.GroupKind(), d.Name, field.ErrorList{{Type: field.ErrorTypeRequired, Field: path}}))
		assert.True(t, apierrors.IsInvalid(err))
		assert.ErrorContains(t, err, "f.yaml:"+line+": ", path)
	}
}

func TestRetiredVersion(t *testing.T) {
	hint, ok := manifest.RetiredVersion(schema.FromAPIVersionAndKind("extensions/v1beta1", "Deployment"))
	assert.True(t, ok)
	assert.Equal(t, "extensions/v1beta1 Deployment was removed in Kubernetes 1.16; use apps/v1", hint)

	_, ok = manifest.RetiredVersion(appsv1.SchemeGroupVersion.WithKind("Deployment"))
	assert.False(t, ok)
}

func BenchmarkDecode(b *testing.B) {
	d := parseOne(b, deployment)
	for b.Loop() {
		if err := d.Decode(&appsv1.Deployment{}); err != nil {
			b.Fatal(err)
		}
	}
}
