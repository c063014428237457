package api_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	syntax "k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/testing/effort"
)

func deployment(t testing.TB) *appsv1.Deployment {
	var d appsv1.Deployment
	readYAML(t, "testdata/deployment.yaml", &d)
	api.Deployments.Default(&d)
	return &d
}

// Names are scanned by hand for speed, so the scans are held to apimachinery's patterns.
func TestScansAgreeWithApimachinery(t *testing.T) {
	words := []string{"", strings.Repeat("a", 63), strings.Repeat("a", 64), strings.Repeat("a.", 126) + "a", strings.Repeat("a.", 127) + "a"}
	longest := 3
	if effort.Long() {
		longest = 4
	}
	for shorter := []string{""}; len(shorter[0]) < longest; {
		var longer []string
		for _, word := range shorter {
			for _, c := range "aZ1-_./ " {
				longer = append(longer, word+string(c))
			}
		}
		words, shorter = append(words, longer...), longer
	}
	d := deployment(t)
	for _, word := range words {
		agree := func(problems []string, change func(*corev1.PodSpec)) {
			changed := d.DeepCopy()
			change(&changed.Spec.Template.Spec)
			assert.Equal(t, len(problems) == 0, len(problemsOf(changed, nil)) == 0, "%q: %v", word, problems)
		}
		agree(syntax.IsDNS1123Label(word), func(s *corev1.PodSpec) { s.Containers[0].Name = word })
		agree(syntax.IsDNS1123Subdomain(word), func(s *corev1.PodSpec) { s.RuntimeClassName = &word })
		agree(syntax.IsQualifiedName(word), func(s *corev1.PodSpec) { s.NodeSelector = map[string]string{word: ""} })
		agree(syntax.IsValidLabelValue(word), func(s *corev1.PodSpec) { s.NodeSelector = map[string]string{"a": word} })
		agree(syntax.IsValidPortName(word), func(s *corev1.PodSpec) { s.Containers[0].LivenessProbe.HTTPGet.Port.StrVal = word })
	}
}

func TestASharedPodSpecIsSkippedButStillSelected(t *testing.T) {
	old := deployment(t)
	old.Spec.Template.Spec.Containers[0].Image = ""
	changed := *old
	assert.Empty(t, problemsOf(&changed, old))
	assert.Len(t, problemsOf(old.DeepCopy(), old), 1)

	changed.Spec.Template.Labels = map[string]string{"app": "other"}
	assert.Equal(t, []string{"spec.template.metadata.labels: Invalid value: {\"app\":\"other\"}: `selector` does not match template `labels`"},
		messages(problemsOf(&changed, old)))
}

func TestARepeatIsFoundInALongList(t *testing.T) {
	d := deployment(t)
	spec := &d.Spec.Template.Spec
	for i := range 20 {
		spec.SchedulingGates = append(spec.SchedulingGates, corev1.PodSchedulingGate{Name: fmt.Sprint("gate-", min(i, 18))})
	}
	assert.Equal(t, []string{`spec.template.spec.schedulingGates[19]: Duplicate value: "gate-18"`}, messages(problemsOf(d, nil)))
}

func TestDataIsLimitedToAMebibyte(t *testing.T) {
	full := &corev1.ConfigMap{Data: map[string]string{"a": strings.Repeat("x", 1<<20)}}
	assert.Empty(t, problemsOf(full, nil))
	full.BinaryData = map[string][]byte{"b": {0}}
	assert.Equal(t, []string{"[]: Too long: may not be more than 1048576 bytes"}, messages(problemsOf(full, nil)))
}

func TestAKindWithoutRulesIsValid(t *testing.T) {
	assert.Nil(t, problemsOf(&corev1.ServiceAccount{}, nil))
}

func TestAValidStatusAllocatesNothing(t *testing.T) {
	d := deployment(t)
	d.Status = appsv1.DeploymentStatus{Replicas: 900, ReadyReplicas: 800, AvailableReplicas: 700}
	indexed := &batchv1.Job{Spec: batchv1.JobSpec{CompletionMode: ptr.To(batchv1.IndexedCompletion), Completions: ptr.To[int32](9), Parallelism: ptr.To[int32](3)}}
	for _, obj := range []runtime.Object{d, &corev1.Pod{}, indexed, &appsv1.StatefulSet{}} {
		assert.Empty(t, api.RulesOf(obj).Status(obj, obj))
		assert.Zero(t, testing.AllocsPerRun(10, func() { _ = api.RulesOf(obj).Status(obj, obj) }), "%T", obj)
	}
}

func BenchmarkDeployment(b *testing.B) {
	d := deployment(b)
	scaled := *d
	scaled.Spec.Replicas = ptr.To[int32](5)
	for _, step := range []struct {
		name string
		run  func()
	}{
		{"defaults", func() { api.Deployments.Default(d) }},
		{"create", func() { _ = problemsOf(d, nil) }},
		{"scale", func() { _ = problemsOf(&scaled, d) }},
		{"status", func() { _ = api.RulesOf(&scaled).Status(&scaled, d) }},
		{"warnings", func() { api.RulesOf(d).Warnings(d) }},
	} {
		b.Run(step.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				step.run()
			}
		})
	}
}
