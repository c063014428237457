package operator_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/kubetick/kubetick/kubeclient/operator"
)

// widgetDefaulter has the older form of the interface, and widgetValidator the newer.
type widgetDefaulter struct{}

func (widgetDefaulter) Default(ctx context.Context, obj runtime.Object) error {
	request, err := admission.RequestFromContext(ctx)
	w := obj.(*Widget)
	w.Spec.Size, w.Annotations = max(w.Spec.Size, 3), map[string]string{"last": fmt.Sprint(request.Operation, " ", request.Name)}
	return err
}

type widgetValidator struct{ client.Client }

func (v *widgetValidator) ValidateCreate(ctx context.Context, w *Widget) (admission.Warnings, error) {
	switch w.Spec.Secret {
	case "":
		return admission.Warnings{"it has no secret"}, nil
	case "write":
		return nil, errors.Join(v.Create(ctx, &corev1.Secret{ObjectMeta: named("made")}), v.DeleteAllOf(ctx, &corev1.Secret{}, client.InNamespace("default")))
	case "panic":
		panic("oops")
	default:
		return nil, v.Get(ctx, keyOf(w.Spec.Secret), &corev1.Secret{})
	}
}

func (v *widgetValidator) ValidateUpdate(_ context.Context, old, w *Widget) (admission.Warnings, error) {
	if w.Spec.Size < old.Spec.Size {
		return nil, errors.New("it cannot shrink")
	}
	return nil, nil
}

func (v *widgetValidator) ValidateDelete(_ context.Context, w *Widget) (admission.Warnings, error) {
	return nil, fmt.Errorf("%s is for ever", w.Name)
}

func newValidator(env operator.Env) *widgetValidator { return &widgetValidator{env.Client} }

func TestADefaulterKeepsFieldsThatItsTypeLacks(t *testing.T) {
	c, user := start(t)
	require.NoError(t, operator.AddDefaulter(c, scheme, &Widget{}, func(operator.Env) admission.CustomDefaulter { return widgetDefaulter{} }))
	require.NoError(t, c.ApplyYAML([]byte("{apiVersion: example.com/v1, kind: Widget, metadata: {name: one}, spec: {colour: red}}")))
	stored, err := c.Get("widget/one")
	require.NoError(t, err)
	require.Equal(t, map[string]any{"colour": "red", "size": int64(3)}, stored.(*unstructured.Unstructured).Object["spec"])
	require.Equal(t, "CREATE one", stored.GetAnnotations()["last"])
	require.NoError(t, user.Update(t.Context(), stored))
	require.Equal(t, "UPDATE one", stored.GetAnnotations()["last"])
}

func TestAValidatorReadsItsOwnFork(t *testing.T) {
	c, user := start(t)
	ctx := t.Context()
	require.NoError(t, operator.AddValidator(c, scheme, &Widget{}, newValidator))
	using := func(secret string) *Widget {
		return &Widget{ObjectMeta: named("with" + secret), Spec: WidgetSpec{Size: 2, Secret: secret}}
	}
	fork, err := c.Fork()
	require.NoError(t, err)
	forkUser := operator.Client(fork, scheme)
	require.NoError(t, forkUser.Create(ctx, &corev1.Secret{ObjectMeta: named("key")}))
	require.NoError(t, forkUser.Create(ctx, using("key")))
	require.EqualError(t, user.Create(ctx, using("key")), `admission webhook "vwidget-v1.kb.io" denied the request: Secret "key" not found`)
	require.ErrorContains(t, user.Create(ctx, using("panic")), "oops")
	require.Regexp(t, "(?s)not write to it.*not write to it", user.Create(ctx, using("write")))

	w := using("")
	require.NoError(t, user.Create(ctx, w))
	require.Contains(t, c.Warnings(), "it has no secret")
	w.Spec.Size--
	require.True(t, apierrors.IsForbidden(user.Update(ctx, w)))
	require.ErrorContains(t, user.Delete(ctx, w), "with is for ever")
}

func TestAWebhookTakesOnlyItsVerbsAndItsType(t *testing.T) {
	c, user := start(t)
	require.ErrorContains(t, operator.AddValidator(c, scheme, &corev1.Pod{}, newValidator), "its methods take a *operator_test.Widget")
	require.NoError(t, operator.AddValidator(c, scheme, &Widget{}, newValidator, admissionv1.Create, admissionv1.Update))
	w := &Widget{ObjectMeta: named("one")}
	require.NoError(t, user.Create(t.Context(), w))
	require.NoError(t, user.Delete(t.Context(), w))
}
