package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/revisions"
	"github.com/kubetick/kubetick/internal/testing/summary"
	"github.com/kubetick/kubetick/store"
)

const (
	// IsolationLabel has, on each node of an isolated case, the case's namespace.
	IsolationLabel = "case"
	// RackLabel groups the nodes between which the scheduler may choose by chance.
	RackLabel = "rack"
)

var (
	errNotIsolated = errors.New("the step needs an isolate step before it")
	isolation      = regexp.MustCompile(`\A(?:#.*\n|\n)*isolate (\S+)\n`)
	daemonNode     = regexp.MustCompile(` node=\S+`)
	runMinute      = regexp.MustCompile(`-[123]\d{7}\b`)
)

// Isolation returns the namespace to which a case keeps, or "" if it needs a whole cluster.
func Isolation(text string) string {
	if found := isolation.FindStringSubmatch(text); found != nil {
		return found[1]
	}
	return ""
}

func (p *player) isolate(namespace string) error {
	p.namespace = namespace
	p.Alias(namespace+"/", "")
	p.Alias(p.nodeName("node-"), "node-")
	return p.Client.Post().Resource("namespaces").Body(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}).Do(context.Background()).Error()
}

func (p *player) nodeName(name string) string { return strings.TrimPrefix(p.namespace+"-"+name, "-") }

// settle waits for a steady state, and returns how it differs from the last.
func (p *player) settle() (lines []string, err error) {
	if p.namespace == "" {
		return nil, errNotIsolated
	}
	var state []string
	err = p.Settle(p.namespace, func() (err error) {
		state, err = p.steadyState()
		return err
	})
	lines, p.state = changes(p.state, state), state
	return lines, err
}

// changes returns the lines that only before has, after "- ", and then those that only after has, after "+ ".
func changes(before, after []string) (lines []string) {
	for _, line := range before {
		if !slices.Contains(after, line) {
			lines = append(lines, "- "+line)
		}
	}
	for _, line := range after {
		if !slices.Contains(before, line) {
			lines = append(lines, "+ "+line)
		}
	}
	return lines
}

func (p *player) steadyState() (lines []string, err error) {
	racks, err := p.racks()
	if err := cmp.Or(err, p.LearnFrom(p.all)); err != nil {
		return nil, err
	}
	daemons := map[string][]string{}
	for _, kind := range append([]string{"controllerrevision"}, summary.Kinds...) {
		objects, err := p.all(kind)
		if err != nil {
			return nil, err
		}
		var group []string
		for _, obj := range objects {
			group = append(group, p.describe(kind, obj, racks))
			if pod, ok := obj.(*corev1.Pod); ok && isDaemon(pod) {
				owner := metav1.GetControllerOfNoCopy(pod).Name
				daemons[owner] = append(daemons[owner], p.Scrub(cmp.Or(pod.Spec.NodeName, "none")))
			}
		}
		lines = append(lines, summary.Tally(group)...)
	}
	for _, name := range slices.Sorted(maps.Keys(daemons)) {
		slices.Sort(daemons[name])
		lines = append(lines, "daemons of "+name+" on "+strings.Join(slices.Compact(daemons[name]), " "))
	}
	return lines, nil
}

func (p *player) racks() (map[string]string, error) {
	nodes, err := p.list(api.Nodes, "")
	racks := map[string]string{}
	for _, node := range nodes {
		racks[node.GetName()] = node.GetLabels()[RackLabel]
	}
	return racks, err
}

// describe says more than an observe step, since a steady state has no race in it,
// but not which node of a rack has a pod, nor which node has which of a DaemonSet's pods.
func (p *player) describe(kind string, obj store.Object, racks map[string]string) string {
	line := daemonNode.ReplaceAllString(summary.Line(kind, obj), "")
	add := func(name string, value any) {
		if text := fmt.Sprint(value); text != "" && text != "0" && text != "[]" {
			line += " " + name + "=" + text
		}
	}
	owner := metav1.GetControllerOfNoCopy(obj)
	if owner != nil {
		line = strings.Replace(line, "owner="+owner.Kind, "owner="+owner.Kind+"/"+owner.Name, 1)
	}
	add("finalizers", obj.GetFinalizers())
	switch o := obj.(type) {
	case *corev1.Pod:
		add("app", o.Labels["app"])
		add("hostname", o.Spec.Hostname)
		if !isDaemon(o) {
			add("rack", racks[o.Spec.NodeName])
		}
	case *appsv1.ControllerRevision:
		add("revision", o.Revision)
	case *appsv1.ReplicaSet:
		add("was", o.Annotations[revisions.HistoryKey])
		add("sizedFor", o.Annotations[revisions.DesiredReplicasKey])
		add("sizedWithin", o.Annotations[revisions.MaxReplicasKey])
		add("minReady", o.Spec.MinReadySeconds)
	case *appsv1.Deployment:
		add("behind", o.Generation-o.Status.ObservedGeneration)
		add("generation", o.Generation)
	case *appsv1.StatefulSet:
		add("behind", o.Generation-o.Status.ObservedGeneration)
		add("generation", o.Generation)
	case *appsv1.DaemonSet:
		add("numberUnavailable", o.Status.NumberUnavailable)
		add("behind", o.Generation-o.Status.ObservedGeneration)
		add("generation", o.Generation)
	}
	return p.Scrub(runMinute.ReplaceAllString(line, "-<minute>"))
}

// choose names the object at a position, counted round and round, in the order of
// their descriptions. So each cluster chooses one that is like the other's.
func (p *player) choose(variable, kindName, selector, position string) error {
	n, bad := strconv.ParseUint(position, 10, 31)
	kind, err := kindOf(kindName)
	if err := cmp.Or(bad, err); err != nil {
		return err
	}
	racks, racksErr := p.racks()
	objects, err := p.list(kind, selector)
	order := func(obj store.Object) string {
		if pod, ok := obj.(*corev1.Pod); ok {
			return p.describe(kindName, obj, racks) + "\n" + pod.Spec.NodeName
		}
		return p.describe(kindName, obj, racks)
	}
	slices.SortStableFunc(objects, func(a, b store.Object) int { return cmp.Compare(order(a), order(b)) })
	if p.picked[variable] = "nothing"; len(objects) > 0 {
		p.picked[variable] = objects[int(n)%len(objects)].GetName()
	}
	return cmp.Or(racksErr, err)
}
