package api_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/kubeclient"
	"github.com/kubetick/kubetick/store"
)

// A bench is the server of a cluster whose loops run only when the test drives time.
type bench struct {
	*api.Server
	t       *testing.T
	cluster *kubetick.Cluster
}

func newBench(t *testing.T) *bench {
	c, err := kubetick.New()
	require.NoError(t, err)
	kubeclient.Handler(c) // It brings the schemas.
	b := &bench{t: t, cluster: c}
	require.NoError(t, access.Write(c, func(s *api.Server) error {
		b.Server = s
		return nil
	}))
	return b
}

func (b *bench) parse(text string) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	require.NoError(b.t, yaml.Unmarshal([]byte(text), obj))
	return obj
}

func (b *bench) must(entry store.Entry, err error) store.Entry {
	b.t.Helper()
	require.NoError(b.t, err)
	return entry
}

func (b *bench) create(text string) store.Entry {
	b.t.Helper()
	return b.must(b.Create(b.parse(text), api.Options{Manager: "creator"}))
}

func (b *bench) apply(text string, o api.Options) (store.Entry, error) {
	entry, _, err := b.Apply(b.parse(text), o)
	return entry, err
}

func (b *bench) merge(entry store.Entry, manager, patch string) (store.Entry, error) {
	return b.Patch(b.KindIn(entry.Collection), entry.ID, types.MergePatchType, []byte(patch), api.Options{Manager: manager})
}

func (b *bench) owners(entry store.Entry) map[string]string {
	entry, _ = b.Store().Get(entry.ID)
	obj, err := b.WithOwners(entry)
	require.NoError(b.t, err)
	owners := map[string]string{}
	for _, owner := range obj.GetManagedFields() {
		assert.Equal(b.t, 2000, owner.Time.UTC().Year(), "times are simulated")
		owners[owner.Manager] = string(owner.FieldsV1.Raw)
	}
	return owners
}

func settings(data string) string {
	return "{apiVersion: v1, kind: ConfigMap, metadata: {name: m}, data: {" + data + "}}"
}

// Its fieldRef is atomic and gets a default, so each apply of it seems to be a change until defaults are filled in.
const appliedDeployment = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 1, selector: {matchLabels: {a: b}},
  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, env: [{name: E, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}]}}}}`

func TestApplyRespectsEarlierWrites(t *testing.T) {
	b := newBench(t)
	entry := b.create(settings("a: one"))
	b.must(b.merge(entry, "patcher", `{"data":{"b":"one"}}`))
	_, err := b.apply(settings("b: two"), api.Options{Manager: "applier"})
	assert.EqualError(t, err, `Apply failed with 1 conflict: conflict with "patcher" using v1: .data.b`)

	b.must(b.apply(settings("a: one, b: two, c: two"), api.Options{Manager: "applier", Force: true}))
	b.must(b.apply(settings("c: two"), api.Options{Manager: "applier"}))
	assert.Equal(t, map[string]string{"creator": `{"f:data":{".":{},"f:a":{}}}`, "applier": `{"f:data":{"f:c":{}}}`}, b.owners(entry))
}

func TestRepeatedApplyWritesNothing(t *testing.T) {
	b, o := newBench(t), api.Options{Manager: "applier"}
	b.must(b.apply(appliedDeployment, o))
	require.NoError(t, b.cluster.Advance(time.Minute))
	before := b.Store().Version()
	entry := b.must(b.apply(appliedDeployment, o))
	assert.Equal(t, before, b.Store().Version())

	b.must(b.apply(appliedDeployment, api.Options{Manager: "second", Force: true}))
	assert.Contains(t, b.owners(entry), "second", "a new owner alone is a change")
}

func TestApplyToAMissingObject(t *testing.T) {
	b := newBench(t)
	_, err := b.apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: m, uid: gone}}", api.Options{Manager: "m"})
	assert.True(t, apierrors.IsConflict(err), err)
	_, err = b.apply(appliedDeployment, api.Options{Manager: "m", Subresource: "status"})
	assert.True(t, apierrors.IsNotFound(err), err)
	b.must(b.apply(`{apiVersion: v1, kind: ConfigMap, metadata: {name: m, resourceVersion: "5"}}`, api.Options{Manager: "m"}))
}

func TestLoopsDoNotCrowdOutOwners(t *testing.T) {
	b := newBench(t)
	entry := b.create(appliedDeployment)
	for replicas := range int32(40) {
		scale := &autoscalingv1.Scale{Spec: autoscalingv1.ScaleSpec{Replicas: replicas + 2}}
		b.must(b.UpdateScale(api.Deployments, entry.ID, scale, api.Options{BuiltIn: true}))
		require.NoError(t, b.cluster.Settle())
	}
	assert.Contains(t, b.owners(entry)["creator"], "f:template")
	_, err := b.apply(appliedDeployment, api.Options{Manager: "applier"})
	assert.ErrorContains(t, err, `"kube-controller-manager" with subresource "scale" using apps/v1`)

	applied := b.must(b.ApplyScale(api.Deployments, entry.ID, &autoscalingv1.Scale{Spec: autoscalingv1.ScaleSpec{Replicas: 3}}, api.Options{Manager: "scaler", Force: true}))
	assert.EqualValues(t, 3, *applied.Object.(*appsv1.Deployment).Spec.Replicas)
	assert.Equal(t, `{"f:spec":{"f:replicas":{}}}`, b.owners(entry)["scaler"])
}

func TestOldWritesBecomeAncient(t *testing.T) {
	b := newBench(t)
	entry := b.create(settings("a: one"))
	for i := range 40 {
		b.must(b.merge(entry, fmt.Sprint("m", i), fmt.Sprintf(`{"data":{"k%d":"v"}}`, i)))
	}
	assert.Contains(t, b.owners(entry)["ancient-changes"], `"f:a"`)
	assert.Equal(t, `{"f:data":{"f:k39":{}}}`, b.owners(entry)["m39"])
}

func TestOwnersCanBeEdited(t *testing.T) {
	b := newBench(t)
	entry := b.create(settings("a: one"))
	b.must(b.Patch(api.ConfigMaps, entry.ID, types.JSONPatchType, []byte(`[{"op":"replace","path":"/metadata/managedFields/0/manager","value":"heir"}]`), api.Options{}))
	want := map[string]string{"heir": `{"f:data":{".":{},"f:a":{}}}`}
	assert.Equal(t, want, b.owners(entry))
	b.must(b.merge(entry, "vandal", `{"metadata":{"managedFields":[{"manager":"x","operation":"Nonsense"}]}}`))
	assert.Equal(t, want, b.owners(entry))
	assert.Empty(t, b.must(b.merge(entry, "cleaner", `{"metadata":{"managedFields":[{}]}}`)).Object.GetManagedFields())
}
