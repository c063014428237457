package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	appsapply "k8s.io/client-go/applyconfigurations/apps/v1"
	"k8s.io/client-go/kubernetes"
	clientgofake "k8s.io/client-go/kubernetes/fake"
	typedapps "k8s.io/client-go/kubernetes/typed/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	clientfake "sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubeclient"
	"github.com/kubetick/kubetick/kubeclient/operator"
)

const namespace = metav1.NamespaceDefault

func ourBackend(on func(*kubetick.Cluster) caller) backend {
	return backend{"kubetick", on, func() { on(small().empty()) }}
}

func goBackend() backend {
	return ourBackend(func(c *kubetick.Cluster) caller { return goCaller{c} })
}

func clientsetBackend() backend {
	return ourBackend(func(c *kubetick.Cluster) caller { return clientsetCaller{kubeclient.Clientset(c)} })
}

func clientBackend() backend {
	return ourBackend(func(c *kubetick.Cluster) caller { return clientCaller{operator.Client(c, nil)} })
}

func fakeBackend(name string, holding func(...runtime.Object) caller) backend {
	return backend{name, func(c *kubetick.Cluster) caller { return holding(podsOf(c)...) }, func() { holding() }}
}

func simpleFake() backend {
	return fakeBackend("NewSimpleClientset", func(objects ...runtime.Object) caller {
		return clientsetCaller{clientgofake.NewSimpleClientset(objects...)}
	})
}

func clientsetFake() backend {
	return fakeBackend("NewClientset", func(objects ...runtime.Object) caller { return clientsetCaller{clientgofake.NewClientset(objects...)} })
}

func clientFake() backend {
	return fakeBackend("its fake", func(objects ...runtime.Object) caller {
		return clientCaller{clientfake.NewClientBuilder().WithRuntimeObjects(objects...).Build()}
	})
}

func appSelector(app string) string {
	if app == "" {
		return ""
	}
	return "app=" + app
}

func replicasConfig(name string, replicas int32) *appsapply.DeploymentApplyConfiguration {
	return appsapply.Deployment(name, namespace).WithSpec(appsapply.DeploymentSpec().WithReplicas(replicas))
}

type goCaller struct{ cluster *kubetick.Cluster }

func (c goCaller) create(d *appsv1.Deployment) { must(kubetick.Create(c.cluster, d)) }

func (c goCaller) get(name string) *appsv1.Deployment {
	return must(kubetick.Get[appsv1.Deployment](c.cluster, name))
}

func (c goCaller) update(d *appsv1.Deployment) *appsv1.Deployment {
	return must(kubetick.Update(c.cluster, d))
}

func (c goCaller) mergePatch(name string, patch []byte) {
	check(c.cluster.PatchAs("deployment/"+name, types.MergePatchType, string(patch)))
}

func (goCaller) applyReplicas(string, int32) { panic("the Go API has no server-side apply") }

func (c goCaller) countPods(app string) int {
	return len(must(kubetick.List[corev1.Pod](c.cluster, kubetick.Labels(appSelector(app)))))
}

type clientsetCaller struct{ kubernetes.Interface }

func (c clientsetCaller) deployments() typedapps.DeploymentInterface {
	return c.AppsV1().Deployments(namespace)
}

func (c clientsetCaller) create(d *appsv1.Deployment) {
	must(c.deployments().Create(context.Background(), d, metav1.CreateOptions{}))
}

func (c clientsetCaller) get(name string) *appsv1.Deployment {
	return must(c.deployments().Get(context.Background(), name, metav1.GetOptions{}))
}

func (c clientsetCaller) update(d *appsv1.Deployment) *appsv1.Deployment {
	return must(c.deployments().Update(context.Background(), d, metav1.UpdateOptions{}))
}

func (c clientsetCaller) mergePatch(name string, patch []byte) {
	must(c.deployments().Patch(context.Background(), name, types.MergePatchType, patch, metav1.PatchOptions{}))
}

func (c clientsetCaller) applyReplicas(name string, replicas int32) {
	must(c.deployments().Apply(context.Background(), replicasConfig(name, replicas), metav1.ApplyOptions{FieldManager: "scaler", Force: true}))
}

func (c clientsetCaller) countPods(app string) int {
	return len(must(c.CoreV1().Pods(namespace).List(context.Background(), metav1.ListOptions{LabelSelector: appSelector(app)})).Items)
}

type clientCaller struct{ client.Client }

func (c clientCaller) create(d *appsv1.Deployment) { check(c.Create(context.Background(), d)) }

func (c clientCaller) get(name string) *appsv1.Deployment {
	d := &appsv1.Deployment{}
	check(c.Get(context.Background(), client.ObjectKey{Namespace: namespace, Name: name}, d))
	return d
}

func (c clientCaller) update(d *appsv1.Deployment) *appsv1.Deployment {
	check(c.Update(context.Background(), d))
	return d
}

func (c clientCaller) mergePatch(name string, patch []byte) {
	d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	check(c.Patch(context.Background(), d, client.RawPatch(types.MergePatchType, patch)))
}

func (c clientCaller) applyReplicas(name string, replicas int32) {
	check(c.Apply(context.Background(), replicasConfig(name, replicas), client.FieldOwner("scaler"), client.ForceOwnership))
}

func (c clientCaller) countPods(app string) int {
	options, pods := []client.ListOption{client.InNamespace(namespace)}, &corev1.PodList{}
	if app != "" {
		options = append(options, client.MatchingLabels{"app": app})
	}
	check(c.List(context.Background(), pods, options...))
	return len(pods.Items)
}
