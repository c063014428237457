package conformance

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/summary"
	"github.com/kubetick/kubetick/store"
)

var observed = map[string]*api.Kind{
	"deployment": api.Deployments, "replicaset": api.ReplicaSets, "replicationcontroller": api.ReplicationControllers,
	"daemonset": api.DaemonSets, "statefulset": api.StatefulSets, "cronjob": api.CronJobs, "job": api.Jobs,
	"hpa": api.HorizontalPodAutoscalers, "pdb": api.PodDisruptionBudgets, "pvc": api.PersistentVolumeClaims, "pod": api.Pods,
}

// list returns the objects of a kind, in all namespaces, that match a label selector.
func (p *player) list(kind *api.Kind, selector string) (objects []store.Object, err error) {
	list, err := scheme.Scheme.New(kind.GroupVersion().WithKind(kind.Kind + "List"))
	if err != nil {
		return nil, err
	}
	root := "/apis/"
	if kind.Group == "" {
		root = "/api/"
	}
	request := p.client.Get().AbsPath(root, kind.GroupVersion().String(), kind.Resource).Param("labelSelector", selector)
	if err := request.Do(context.Background()).Into(list); err != nil {
		return nil, err
	}
	err = meta.EachListItem(list, func(obj runtime.Object) error {
		objects = append(objects, obj.(store.Object))
		return nil
	})
	return objects, err
}

func (p *player) learnRevisions() error {
	sets, setsErr := p.list(api.ReplicaSets, "")
	revisions, err := p.list(api.ControllerRevisions, "")
	p.Learn(append(sets, revisions...))
	return cmp.Or(setsErr, err)
}

func (p *player) observe(kinds []string) (lines []string, err error) {
	if err := p.learnRevisions(); err != nil {
		return nil, err
	}
	for _, kind := range summary.Kinds {
		if len(kinds) > 0 && !slices.Contains(kinds, kind) {
			continue
		}
		objects, err := p.list(observed[kind], "")
		if err != nil {
			return nil, err
		}
		var group []string
		for _, obj := range objects {
			group = append(group, p.Scrub(summary.Line(kind, obj)))
		}
		lines = append(lines, summary.Tally(group)...)
	}
	if lines == nil {
		lines = []string{"(nothing)"}
	}
	return lines, nil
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
	var words []string
	if sorted {
		for _, n := range slices.Backward(slices.Sorted(maps.Values(counts))) {
			words = append(words, strconv.Itoa(n))
		}
	} else {
		for _, domain := range slices.Sorted(maps.Keys(counts)) {
			words = append(words, fmt.Sprintf("%s=%d", domain, counts[domain]))
		}
	}
	return []string{strings.Join(words, " ")}, cmp.Or(nodesErr, err)
}

func (p *player) events(kind string, reasons []string) (lines []string, err error) {
	events, err := p.list(api.Events, "")
	for _, obj := range events {
		if e := obj.(*corev1.Event); e.InvolvedObject.Kind == kind && (len(reasons) == 0 || slices.Contains(reasons, e.Reason)) {
			lines = append(lines, p.Scrub(summary.Event(e)))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines), err
}
