package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/kubetick/kubetick"
)

// A plane is a real control plane with a stand-in for kubelets, which takes the small workloads. It may be nil.
type plane struct{ kubernetes.Interface }

const realLimit = 2 * time.Minute

// connect gives a control plane three nodes until the end of the run. It refuses what may be somebody's cluster.
func connect(run *round, kubeconfig string) (*plane, error) {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return nil, err
	}
	if address, err := url.Parse(config.Host); err != nil || !net.ParseIP(address.Hostname()).IsLoopback() {
		return nil, fmt.Errorf("%s is not a loopback address", config.Host)
	}
	config.QPS, config.ContentType, config.Timeout = -1, runtime.ContentTypeProtobuf, realLimit
	client, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	ctx, nodes := context.Background(), client.CoreV1().Nodes()
	if existing, err := nodes.List(ctx, metav1.ListOptions{Limit: 1}); err != nil {
		return nil, err
	} else if len(existing.Items) > 0 {
		return nil, errors.New("the control plane has nodes, so it may be in use")
	}
	for _, node := range must(kubetick.List[corev1.Node](small().empty())) {
		node.ResourceVersion = ""
		must(nodes.Create(ctx, node, metav1.CreateOptions{}))
		run.atEnd(func() { check(nodes.Delete(ctx, node.Name, metav1.DeleteOptions{})) })
	}
	return &plane{client}, nil
}

// beside returns the plane as a peer, which has a new namespace for each round.
func (p *plane) beside(workload func(p *plane, namespace string) func(int)) []peer {
	if p == nil {
		return nil
	}
	return []peer{{"real control plane", func(r *round) func(int) {
		ctx, namespaces := context.Background(), p.CoreV1().Namespaces()
		name := must(namespaces.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "bench-"}}, metav1.CreateOptions{})).Name
		r.atEnd(func() { check(namespaces.Delete(ctx, name, metav1.DeleteOptions{})) })
		until(func() bool { // Pods are refused without it.
			_, err := p.CoreV1().ServiceAccounts(name).Get(ctx, "default", metav1.GetOptions{})
			return err == nil
		})
		return workload(p, name)
	}}}
}

func until(done func() bool) {
	check(wait.PollUntilContextTimeout(context.Background(), 5*time.Millisecond, realLimit, true, func(context.Context) (bool, error) { return done(), nil }))
}

// start leaves out the start of the control plane and its nodes, which kubetick's side includes.
func (p *plane) start(namespace string) func(int) {
	return func(i int) { p.create(namespace, web(fmt.Sprint("web-", i), 3)) }
}

func (p *plane) roll(namespace string) func(int) {
	p.create(namespace, web("web", small().replicas))
	return func(i int) {
		patch := fmt.Appendf(nil, `[{"op":"replace","path":"/spec/template/spec/containers/0/image","value":"shop/server:2.%d"}]`, i)
		p.await(must(p.AppsV1().Deployments(namespace).Patch(context.Background(), "web", types.JSONPatchType, patch, metav1.PatchOptions{})))
	}
}

func (p *plane) create(namespace string, d *appsv1.Deployment) {
	d.Namespace = namespace
	p.await(must(p.AppsV1().Deployments(namespace).Create(context.Background(), d, metav1.CreateOptions{})))
}

func (p *plane) await(d *appsv1.Deployment) {
	until(func() bool {
		status, want := must(p.AppsV1().Deployments(d.Namespace).Get(context.Background(), d.Name, metav1.GetOptions{})).Status, *d.Spec.Replicas
		return status.ObservedGeneration >= d.Generation && status.Replicas == want && status.UpdatedReplicas == want && status.AvailableReplicas == want
	})
}
