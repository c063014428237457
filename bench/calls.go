package main

import (
	"fmt"
	"strconv"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubetick/kubetick"
)

// A caller is one way to reach a cluster or a fake.
type caller interface {
	create(*appsv1.Deployment)
	get(name string) *appsv1.Deployment
	// update returns the next version.
	update(*appsv1.Deployment) *appsv1.Deployment
	mergePatch(name string, patch []byte)
	applyReplicas(name string, replicas int32)
	// countPods lists the pods that have an app label, or all if that is empty.
	countPods(app string) int
}

// A backend makes a caller on a cluster, or on a fake that holds a copy of the cluster's pods.
type backend struct {
	name string
	on   func(*kubetick.Cluster) caller
	// alone makes one from nothing.
	alone func()
}

// A call returns the job that makes it through a backend.
type call func(backend) job

func (c call) beside(fakes ...backend) (peers []peer) {
	for _, fake := range fakes {
		peers = append(peers, peer{fake.name, c(fake)})
	}
	return peers
}

func callRows() (rows []row) {
	half, tenth, twentieth := target{timesPeer: 0.5, words: "half"}, target{timesPeer: 0.1, words: "a tenth"}, target{timesPeer: 0.05, words: "a twentieth"}
	none := target{}
	for _, c := range []struct {
		name                     string
		call                     call
		goAPI, clientset, client target
	}{
		{"New", newCall, none, none, half},
		{"Create", createCall, half, tenth, twentieth},
		{"Get", getCall, target{timesPeer: 1, words: "one DeepCopy"}, none, half},
		{"Update", updateCall, half, tenth, twentieth},
		{"Merge patch", mergePatchCall, none, tenth, twentieth},
		{"Server-side apply", applyCall, none, none, half},
		{"List 10 of 1,000 by label", listCall("web-7", 10), within(100 * time.Microsecond), tenth, half},
		{"List 1,000", listCall("", 1000), target{timesPeer: 1, words: "one DeepCopy each"}, none, half},
	} {
		// NewSimpleClientset is the fastest fake at every call that it has.
		goAPI := row{name: "Go API: " + c.name, ours: c.call(goBackend()), peers: c.call.beside(simpleFake()), time: c.goAPI}
		switch c.name {
		case "Get":
			goAPI.peers = append(goAPI.peers, peer{"DeepCopy", deepCopy})
		case "List 1,000":
			goAPI.peers = append(goAPI.peers, peer{"DeepCopy", deepCopyPods})
		}
		if c.name != "Server-side apply" {
			rows = append(rows, goAPI)
		}
		rows = append(rows,
			row{name: "Clientset: " + c.name, ours: c.call(clientsetBackend()), peers: c.call.beside(clientsetFake()), time: c.clientset},
			row{name: "client.Client: " + c.name, ours: c.call(clientBackend()), peers: c.call.beside(clientFake()), time: c.client})
	}
	return rows
}

func newCall(b backend) job {
	return func(*round) func(int) { return func(int) { b.alone() } }
}

// storedWeb is the workload as a server keeps it, with its defaults, so that a fake handles as much as kubetick does.
func storedWeb() *appsv1.Deployment {
	d := web("web", 1)
	d.Spec = must(kubetick.Create(small().empty(), d)).Spec
	return d
}

// onWeb returns a call on a backend that holds one Deployment.
func onWeb(prepare func(caller) func(i int)) call {
	return func(b backend) job {
		return func(*round) func(int) {
			c := b.on(small().empty())
			c.create(storedWeb())
			return prepare(c)
		}
	}
}

func createCall(b backend) job {
	return onWeb(func(c caller) func(int) {
		model := web("new", 1)
		return func(i int) {
			d := *model // client.Client overwrites its argument with the reply.
			d.Name = "new-" + strconv.Itoa(i)
			c.create(&d)
		}
	})(b)
}

func getCall(b backend) job {
	return onWeb(func(c caller) func(int) { return func(int) { expect(c.get("web").Name, "web") } })(b)
}

func deepCopy(*round) func(int) {
	var d runtime.Object = must(kubetick.Create(small().empty(), storedWeb()))
	return func(int) { expect(d.DeepCopyObject().(*appsv1.Deployment).Name, "web") }
}

func updateCall(b backend) job {
	return onWeb(func(c caller) func(int) {
		d := c.get("web")
		return func(i int) {
			*d.Spec.Replicas = int32(i + 2)
			d = c.update(d)
		}
	})(b)
}

func mergePatchCall(b backend) job {
	return onWeb(func(c caller) func(int) {
		return func(i int) { c.mergePatch("web", fmt.Appendf(nil, `{"spec":{"replicas":%d}}`, i+2)) }
	})(b)
}

func applyCall(b backend) job {
	return onWeb(func(c caller) func(int) { return func(i int) { c.applyReplicas("web", int32(i+2)) } })(b)
}

func listCall(app string, want int) call {
	return func(b backend) job {
		return func(*round) func(int) {
			c := b.on(fleet{100, 100, 10}.running())
			return func(int) { expect(c.countPods(app), want) }
		}
	}
}

// deepCopyPods keeps its copies, as a list does.
func deepCopyPods(*round) func(int) {
	pods := podsOf(fleet{100, 100, 10}.running())
	return func(int) {
		copies := make([]runtime.Object, len(pods))
		for i, pod := range pods {
			copies[i] = pod.DeepCopyObject()
		}
		expect(len(copies), 1000)
	}
}

func podsOf(c *kubetick.Cluster) (objects []runtime.Object) {
	for _, pod := range must(kubetick.List[corev1.Pod](c)) {
		objects = append(objects, pod)
	}
	return objects
}
