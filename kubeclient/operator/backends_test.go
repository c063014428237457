package operator_test

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	appsclient "k8s.io/client-go/kubernetes/typed/apps/v1"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubeclient"
)

// realServer names the kubeconfig of a disposable API server, with no controllers, that the suite is to run on too.
const realServer = "KUBETICK_REAL_KUBECONFIG"

// backends gives each way to reach a server that serves Widgets.
func backends(t *testing.T) map[string]client.WithWatch {
	_, direct := start(t)
	c, _ := start(t)
	overHTTP, err := client.NewWithWatch(kubeclient.Config(c), client.Options{Scheme: scheme})
	require.NoError(t, err)
	all := map[string]client.WithWatch{"client": direct, "http": overHTTP, "clientset": viaClientset{overHTTP, kubeclient.Clientset(c)}}
	if path := os.Getenv(realServer); path != "" {
		all["real"] = connect(t, path, c)
	}
	return all
}

func connect(t *testing.T, kubeconfig string, model *kubetick.Cluster) client.WithWatch {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	require.NoError(t, err)
	config.QPS = -1
	server, err := client.NewWithWatch(config, client.Options{Scheme: scheme})
	require.NoError(t, err)
	def, err := kubetick.Get[apiextensionsv1.CustomResourceDefinition](model, "widgets.example.com")
	require.NoError(t, err)
	def.ObjectMeta = metav1.ObjectMeta{Name: def.Name}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(def)
	require.NoError(t, err)
	require.NoError(t, client.IgnoreAlreadyExists(server.Create(t.Context(), &unstructured.Unstructured{Object: content})))
	require.Eventually(t, func() bool { return server.List(t.Context(), &WidgetList{}) == nil }, time.Minute, 100*time.Millisecond)
	return server
}

// A place is a client and a namespace of one case's own.
type place struct {
	client.WithWatch
	*testing.T
	ctx       context.Context
	namespace string
}

func newPlace(t *testing.T, c client.WithWatch) place {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "suite-"}}
	require.NoError(t, c.Create(t.Context(), namespace))
	return place{c, t, t.Context(), namespace.Name}
}

func (p place) ok(err error) { p.Helper(); require.NoError(p.T, err) }

func (p place) named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: p.namespace, Name: name}
}

func (p place) key(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: p.namespace, Name: name}
}

func (p place) deployment(name string, labels ...string) *appsv1.Deployment {
	d := deployment(p.named(name))
	if len(labels) > 0 {
		d.Labels = map[string]string{labels[0]: labels[1]}
	}
	p.ok(p.Create(p.ctx, d))
	return d
}

// viaClientset makes the calls on Deployments with client-go's typed client.
type viaClientset struct {
	client.WithWatch
	clientset kubernetes.Interface
}

func (v viaClientset) in(namespace string) appsclient.DeploymentInterface {
	return v.clientset.AppsV1().Deployments(namespace)
}

func into[T any](target any) func(*T, error) error {
	return func(result *T, err error) error {
		if err == nil {
			*target.(*T) = *result
		}
		return err
	}
}

func (v viaClientset) Create(ctx context.Context, obj client.Object, options ...client.CreateOption) error {
	d, ok := obj.(*appsv1.Deployment)
	if !ok {
		return v.WithWatch.Create(ctx, obj, options...)
	}
	return into[appsv1.Deployment](d)(v.in(d.Namespace).Create(ctx, d, *(&client.CreateOptions{}).ApplyOptions(options).AsCreateOptions()))
}

func (v viaClientset) Get(ctx context.Context, key client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
	return into[appsv1.Deployment](obj)(v.in(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{}))
}

func (v viaClientset) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	o := (&client.ListOptions{}).ApplyOptions(options)
	return into[appsv1.DeploymentList](list)(v.in(o.Namespace).List(ctx, *o.AsListOptions()))
}

func (v viaClientset) Update(ctx context.Context, obj client.Object, _ ...client.UpdateOption) error {
	return into[appsv1.Deployment](obj)(v.in(obj.GetNamespace()).Update(ctx, obj.(*appsv1.Deployment), metav1.UpdateOptions{}))
}

func (v viaClientset) Patch(ctx context.Context, obj client.Object, patch client.Patch, options ...client.PatchOption) error {
	data, err := patch.Data(obj)
	if err != nil {
		return err
	}
	o := (&client.PatchOptions{}).ApplyOptions(options).AsPatchOptions()
	return into[appsv1.Deployment](obj)(v.in(obj.GetNamespace()).Patch(ctx, obj.GetName(), patch.Type(), data, *o))
}

func (v viaClientset) Delete(ctx context.Context, obj client.Object, options ...client.DeleteOption) error {
	return v.in(obj.GetNamespace()).Delete(ctx, obj.GetName(), *(&client.DeleteOptions{}).ApplyOptions(options).AsDeleteOptions())
}

func (v viaClientset) DeleteAllOf(ctx context.Context, _ client.Object, options ...client.DeleteAllOfOption) error {
	o := (&client.DeleteAllOfOptions{}).ApplyOptions(options)
	return v.in(o.Namespace).DeleteCollection(ctx, *o.AsDeleteOptions(), *o.AsListOptions())
}

func (v viaClientset) Status() client.SubResourceWriter { return statusViaClientset{clientset: v} }

type statusViaClientset struct {
	client.SubResourceWriter
	clientset viaClientset
}

func (s statusViaClientset) Update(ctx context.Context, obj client.Object, _ ...client.SubResourceUpdateOption) error {
	return into[appsv1.Deployment](obj)(s.clientset.in(obj.GetNamespace()).UpdateStatus(ctx, obj.(*appsv1.Deployment), metav1.UpdateOptions{}))
}
