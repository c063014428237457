package api_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubetick/kubetick/api"
)

func TestPatchTypesTreatListsDifferently(t *testing.T) {
	const merged = `{"spec":{"template":{"spec":{"containers":[{"name":"d","image":"i"}]}}}}`
	for patchType, test := range map[types.PatchType]struct{ patch, want string }{
		types.StrategicMergePatchType: {merged, "dc"},
		types.MergePatchType:          {merged, "d"},
		types.JSONPatchType:           {`[{"op":"add","path":"/spec/template/spec/containers/-","value":{"name":"d","image":"i"}}]`, "cd"},
	} {
		b, names := newBench(t), ""
		entry := b.must(b.Patch(api.Deployments, b.create(appliedDeployment).ID, patchType, []byte(test.patch), api.Options{}))
		for _, container := range entry.Object.(*appsv1.Deployment).Spec.Template.Spec.Containers {
			names += container.Name
		}
		assert.Equal(t, test.want, names, patchType)
	}
}

func TestBadPatches(t *testing.T) {
	b := newBench(t)
	entry, doubling := b.create(appliedDeployment), ""
	for i := range 60 {
		doubling += fmt.Sprintf(`,{"op":"copy","from":"/spec","path":"/spec/k%d"}`, i)
	}
	for patch, message := range map[string]string{
		`[{"op":"test","path":"/spec/replicas","value":9}]`:    "a test operation failed",
		`[{"op":"replace","path":"/kind","value":"Secret"}]`:   "not a Deployment",
		`[{"op":"add","path":"/spec/replicas","value":"two"}]`: "spec.replicas",
		"[" + doubling[1:] + "]":                               "over the limit",
		"[" + strings.Repeat("{},", 10_000) + "{}]":            "maximum operations",
	} {
		_, err := b.Patch(api.Deployments, entry.ID, types.JSONPatchType, []byte(patch), api.Options{})
		assert.ErrorContains(t, err, message)
	}
}

func TestFieldValidationLevels(t *testing.T) {
	var warnings []string
	decode := func(level string) error {
		_, err := api.ConfigMaps.Decode([]byte(`{"datum":1,"data":{},"data":{}}`), api.Options{FieldValidation: level, Warn: func(w string) { warnings = append(warnings, w) }})
		return err
	}
	assert.ErrorContains(t, decode(""), `strict decoding error: unknown field "datum", duplicate field "data"`)
	require.NoError(t, decode(metav1.FieldValidationIgnore))
	require.NoError(t, decode(metav1.FieldValidationWarn))
	assert.Equal(t, []string{`unknown field "datum"`, `duplicate field "data"`}, warnings)
}

func TestAPatchSparesOnlyAPodSpecThatItLeavesAlone(t *testing.T) {
	for patch, refusal := range map[string]string{
		`{"spec":{"replicas":2}}`:                                                        "",
		`{"spec":{"template":{"metadata":{"labels":{"c":"d"}}}}}`:                        "",
		`{"spec":{"template":{"spec":{"containers":null}}}}`:                             "containers: Required value",
		`{"spec":{"templ\u0061te":{"spec":null}}}`:                                       "containers: Required value",
		`{"spec":{"template":null}}`:                                                     "containers: Required value",
		`{"spec":{"template":{"$patch":"replace","metadata":{"labels":{"a":"b"}}}}}`:     "containers: Required value",
		`{"spec":{"template":{"$retainKeys":["metadata"],"metadata":{"name":"other"}}}}`: "containers: Required value",
	} {
		b := newBench(t)
		before := b.create(appliedDeployment)
		after, err := b.Patch(api.Deployments, before.ID, types.StrategicMergePatchType, []byte(patch), api.Options{})
		if refusal != "" {
			assert.ErrorContains(t, err, refusal, patch)
		} else if assert.NoError(t, err, patch) {
			was, is := before.Object.(*appsv1.Deployment), after.Object.(*appsv1.Deployment)
			assert.Same(t, &was.Spec.Template.Spec.Containers[0], &is.Spec.Template.Spec.Containers[0], patch)
			assert.Equal(t, was.Generation+1, is.Generation, patch)
		}
	}
}
