package operator_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubeclient/operator"
)

type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              WidgetSpec   `json:"spec"`
	Status            WidgetStatus `json:"status,omitzero"`
}

type WidgetSpec struct {
	Size   int    `json:"size,omitempty"`
	Secret string `json:"secret,omitempty"`
}

type WidgetStatus struct {
	Phase string      `json:"phase,omitempty"`
	Seen  metav1.Time `json:"seen,omitzero"`
}

type WidgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Widget `json:"items"`
}

func (w *Widget) DeepCopyObject() runtime.Object {
	clone := *w
	w.DeepCopyInto(&clone.ObjectMeta)
	return &clone
}

func (l *WidgetList) DeepCopyObject() runtime.Object {
	clone := &WidgetList{TypeMeta: l.TypeMeta, ListMeta: *l.DeepCopy()}
	for _, item := range l.Items {
		clone.Items = append(clone.Items, *item.DeepCopyObject().(*Widget))
	}
	return clone
}

var widgetVersion = schema.GroupVersion{Group: "example.com", Version: "v1"}

var scheme = func() *runtime.Scheme {
	s := runtime.NewScheme()
	s.AddKnownTypes(widgetVersion, &Widget{}, &WidgetList{})
	metav1.AddToGroupVersion(s, widgetVersion)
	if err := clientgoscheme.AddToScheme(s); err != nil {
		panic(err)
	}
	return s
}()

// start returns a cluster that serves Widgets, and a user's client of it.
func start(t *testing.T) (*kubetick.Cluster, client.WithWatch) {
	c, err := kubetick.New()
	require.NoError(t, err)
	require.NoError(t, operator.Define(c, scheme, &Widget{}))
	return c, operator.Client(c, scheme)
}

func named(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: "default", Name: name} }

func keyOf(name string) client.ObjectKey { return client.ObjectKey{Namespace: "default", Name: name} }

func deployment(about metav1.ObjectMeta) *appsv1.Deployment {
	labels := map[string]string{"app": "web"}
	return &appsv1.Deployment{ObjectMeta: about, Spec: appsv1.DeploymentSpec{
		Selector: &metav1.LabelSelector{MatchLabels: labels},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: labels},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "web", Image: "web:1"}}},
		},
	}}
}

type reconcileFunc func(context.Context, operator.Env, client.ObjectKey) (reconcile.Result, error)

func (f reconcileFunc) new(env operator.Env) reconcile.Reconciler {
	return reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
		return f(ctx, env, request.NamespacedName)
	})
}

// register runs a function as the reconciler of Widgets.
func register(t *testing.T, c *kubetick.Cluster, controller operator.Controller, f reconcileFunc) {
	controller.Scheme, controller.For, controller.New = scheme, &Widget{}, f.new
	require.NoError(t, operator.Register(c, controller))
}
