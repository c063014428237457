package system_test

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/kubeclient"
)

const annotationLimit = 256 << 10

func filler(size int) string { return strings.Repeat("x", size) }

func TestALargeManifestDropsFieldsAsASmallOneDoes(t *testing.T) {
	first := func(size int) string {
		return simtest.Workload{
			Name: "web", Spec: "minReadySeconds: 3", Pod: "nodeSelector: {a: b, c: d}, tolerations: [{key: a}]",
			Container: "args: [" + filler(size) + "], env: [{name: KEPT, value: a}, {name: EMPTIED, value: b}, {name: DROPPED}], ports: [{containerPort: 80, name: a}]",
		}.YAML()
	}
	second := func(size int) string {
		return simtest.Workload{
			Name: "web", Pod: "nodeSelector: {a: b}",
			Container: "command: [" + filler(size) + "], env: [{name: KEPT, value: a}, {name: EMPTIED}], ports: [{containerPort: 80}]",
		}.YAML()
	}
	same := func(s *simtest.Sim) *simtest.Sim { return s }
	result := func(from, to int, move func(*simtest.Sim) *simtest.Sim) appsv1.DeploymentSpec {
		s := simtest.New(t)
		s.Load(first(from))
		s.Do(s.Patch("deployment/web", "{spec: {template: {spec: {containers: [{name: app, env: [{name: THEIRS}]}]}}}}"))
		s = move(s)
		s.Load(second(to))
		d := simtest.Get[appsv1.Deployment](s, "web")
		s.Load(second(to))
		assert.Equal(t, d.ResourceVersion, simtest.Get[appsv1.Deployment](s, "web").ResourceVersion, "the same manifest again changes nothing")
		d.Spec.Template.Spec.Containers[0].Command = nil
		return d.Spec
	}
	want := result(1, 1, same)
	require.ElementsMatch(t, []corev1.EnvVar{{Name: "KEPT", Value: "a"}, {Name: "EMPTIED"}, {Name: "THEIRS"}}, want.Template.Spec.Containers[0].Env)
	assert.Equal(t, want, result(1, annotationLimit, same))
	assert.Equal(t, want, result(annotationLimit, annotationLimit, same))
	assert.Equal(t, want, result(annotationLimit, 1, func(s *simtest.Sim) *simtest.Sim {
		fork, err := s.Fork()
		require.NoError(t, err)
		var file bytes.Buffer
		require.NoError(t, simtest.Wrap(t, fork).Save(&file))
		loaded, err := kubetick.Load(&file)
		require.NoError(t, err)
		return simtest.Wrap(t, loaded)
	}))
}

func TestALargeDefinitionAndItsLargeObject(t *testing.T) {
	s := simtest.New(t)
	s.Load(fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: notes.example.com},
  spec: {group: example.com, scope: Namespaced, names: {kind: Note, plural: notes}, versions: [{name: v1, served: true, storage: true,
    schema: {openAPIV3Schema: {type: object, description: %s, x-kubernetes-preserve-unknown-fields: true}}}]}}`, filler(annotationLimit)))
	const note = "{apiVersion: example.com/v1, kind: Note, metadata: {name: a}, spec: {%s}}"
	s.Load(fmt.Sprintf(note, "text: "+filler(annotationLimit)+", inner: {kept: 1, dropped: [2]}"))
	s.Do(s.Patch("note/a", "{spec: {theirs: 3}}"))
	s.Load(fmt.Sprintf(note, "inner: {kept: 1}"))
	got, err := s.Get("note/a")
	require.NoError(t, err)
	assert.Equal(t, map[string]any{"inner": map[string]any{"kept": int64(1)}, "theirs": int64(3)}, got.(*unstructured.Unstructured).Object["spec"])
}

func TestAManifestWhoseKeysAloneAreLarge(t *testing.T) {
	s, data := simtest.New(t), map[string]string{}
	for i := range annotationLimit / 200 {
		data[fmt.Sprint(i, filler(200))] = ""
	}
	s.Do(s.Apply(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Data: data}))

	changed := simtest.Get[corev1.ConfigMap](s, "a")
	changed.Data["theirs"], changed.Annotations["theirs"] = "", filler(annotationLimit-100)
	_, err := kubeclient.Clientset(s.Cluster).CoreV1().ConfigMaps("default").Update(t.Context(), changed, metav1.UpdateOptions{})
	require.NoError(t, err)

	s.Do(s.Apply(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Data: map[string]string{"new": filler(100)}}))
	assert.Equal(t, []string{"new", "theirs"}, slices.Sorted(maps.Keys(simtest.Get[corev1.ConfigMap](s, "a").Data)))
}

func TestAUsersOwnAnnotationsKeepTheirLimit(t *testing.T) {
	s := simtest.New(t)
	annotated := func(key string, size int) *corev1.ConfigMap {
		return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "a", Annotations: map[string]string{key: filler(size - len(key))}}}
	}
	const tooLong = "metadata.annotations: Too long"
	assert.ErrorContains(t, s.Apply(annotated("note", annotationLimit+1)), tooLong)
	_, err := kubetick.Create(s.Cluster, annotated(corev1.LastAppliedConfigAnnotation, annotationLimit+1))
	assert.ErrorContains(t, err, tooLong)
	require.NoError(t, s.Apply(annotated("note", annotationLimit)))
	assert.ErrorContains(t, s.Annotate("configmap/a", "more=1"), tooLong)
}
