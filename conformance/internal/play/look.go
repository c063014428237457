package play

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/testing/summary"
	"github.com/kubetick/kubetick/store"
)

var kindNamed = map[string]*api.Kind{
	"deployment": api.Deployments, "replicaset": api.ReplicaSets, "replicationcontroller": api.ReplicationControllers,
	"daemonset": api.DaemonSets, "statefulset": api.StatefulSets, "cronjob": api.CronJobs, "job": api.Jobs,
	"hpa": api.HorizontalPodAutoscalers, "pdb": api.PodDisruptionBudgets, "pvc": api.PersistentVolumeClaims, "pod": api.Pods,
	"controllerrevision": api.ControllerRevisions, "node": api.Nodes, "event": api.Events,
}

// pathOf returns the path of a kind's objects in a namespace, or with "" in all.
func pathOf(kind *api.Kind, namespace string) string {
	root := "/apis/"
	if kind.Group == "" {
		root = "/api/"
	}
	if namespace != "" && kind != api.Nodes {
		return root + kind.GroupVersion().String() + "/namespaces/" + namespace + "/" + kind.Resource
	}
	return root + kind.GroupVersion().String() + "/" + kind.Resource
}

// list returns the objects of a kind that match a label selector: in all namespaces, or an isolated case's own.
func (p *player) list(kind *api.Kind, selector string) (objects []store.Object, err error) {
	list, err := scheme.Scheme.New(kind.GroupVersion().WithKind(kind.Kind + "List"))
	if err != nil {
		return nil, err
	}
	if kind == api.Nodes && p.namespace != "" {
		selector = strings.TrimPrefix(selector+","+IsolationLabel+"="+p.namespace, ",")
	}
	request := p.Client.Get().AbsPath(pathOf(kind, p.namespace)).Param("labelSelector", selector)
	if err := request.Do(context.Background()).Into(list); err != nil {
		return nil, err
	}
	err = meta.EachListItem(list, func(obj runtime.Object) error {
		objects = append(objects, obj.(store.Object))
		return nil
	})
	return objects, err
}

func (p *player) all(kind string) ([]store.Object, error) { return p.list(kindNamed[kind], "") }

func (p *player) observe(kinds []string) ([]string, error) {
	lines, err := p.Observe(p.all, kinds)
	if lines == nil {
		lines = []string{"(nothing)"}
	}
	return lines, err
}

func (p *player) livePods(selector string) ([]store.Object, error) {
	pods, err := p.list(api.Pods, selector)
	return slices.DeleteFunc(pods, func(pod store.Object) bool { return pod.GetDeletionTimestamp() != nil }), err
}

func (p *player) pick(alias, selector string, newest bool) error {
	pods, err := p.livePods(selector)
	slices.SortFunc(pods, func(a, b store.Object) int {
		return cmp.Or(a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time), cmp.Compare(a.GetName(), b.GetName()))
	})
	if newest {
		slices.Reverse(pods)
	}
	if p.picked[alias] = "no-such-pod"; len(pods) > 0 {
		p.picked[alias] = pods[0].GetName()
	}
	p.Alias(p.picked[alias], "<"+alias+">")
	return err
}

func (p *player) placement(selector, label string, sorted bool) ([]string, error) {
	nodes, nodesErr := p.list(api.Nodes, "")
	pods, err := p.livePods(selector)
	domains, counts := map[string]string{}, map[string]int{}
	for _, node := range nodes {
		domains[node.GetName()] = node.GetLabels()[label]
	}
	for _, pod := range pods {
		counts[cmp.Or(domains[pod.(*corev1.Pod).Spec.NodeName], "none")]++
	}
	if !sorted {
		return []string{summary.Placement(counts)}, cmp.Or(nodesErr, err)
	}
	var words []string
	for _, n := range slices.Backward(slices.Sorted(maps.Values(counts))) {
		words = append(words, strconv.Itoa(n))
	}
	return []string{strings.Join(words, " ")}, cmp.Or(nodesErr, err)
}
