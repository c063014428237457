package equal_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/internal/state/stable"
)

// Equality and the template hash must agree on what counts as a change.
func TestWhatCountsAsAChange(t *testing.T) {
	pod := func(cpu string, at time.Time) *corev1.Pod {
		return &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{CreationTimestamp: metav1.NewTime(at), Labels: map[string]string{"a": ""}},
			Spec:       corev1.PodSpec{Overhead: corev1.ResourceList{"cpu": resource.MustParse(cpu)}},
		}
	}
	at := time.Unix(1000, 0)
	a, b := pod("0.5", at.UTC()), pod("500m", at.In(time.FixedZone("east", 3600)))
	b.Finalizers, b.Annotations = []string{}, map[string]string{}
	assert.True(t, equal.Deep(a, b))
	assert.False(t, equal.Shallow(a, b))
	assert.Equal(t, stable.Hash(a), stable.Hash(b))

	for name, change := range map[string]func(*corev1.Pod){
		"quantity":     func(p *corev1.Pod) { p.Spec.Overhead["cpu"] = resource.MustParse("501m") },
		"map key":      func(p *corev1.Pod) { p.Labels = map[string]string{"b": ""} },
		"zero pointer": func(p *corev1.Pod) { p.Spec.Priority = new(int32) },
		"empty item":   func(p *corev1.Pod) { p.Finalizers = []string{""} },
		"time":         func(p *corev1.Pod) { p.CreationTimestamp.Time = at.Add(time.Second) },
	} {
		changed := a.DeepCopy()
		change(changed)
		assert.False(t, equal.Deep(a, changed), name)
		assert.NotEqual(t, stable.Hash(a), stable.Hash(changed), name)
	}
}
