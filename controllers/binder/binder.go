// Package binder is the loop that binds waiting pods to nodes.
package binder

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	helpers "k8s.io/component-helpers/resource"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/cow"
	"github.com/kubetick/kubetick/internal/pods"
	"github.com/kubetick/kubetick/internal/workload"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/scheduler"
	"github.com/kubetick/kubetick/store"
)

var (
	scheduled = &journal.Reason{Name: "Scheduled", Event: corev1.EventTypeNormal, Message: "Successfully assigned {namespace}/{name} to {text}"}
	failed    = &journal.Reason{Name: "FailedScheduling", Event: corev1.EventTypeWarning, Message: "{text}"}
)

// Define returns the loop for a profile.
func Define(scheduler.Profile) controllers.Definition {
	return controllers.Definition{Name: "scheduler", Actor: corev1.DefaultSchedulerName, Watches: []*api.Kind{api.Pods, api.Nodes},
		New: func(env *controllers.Env) controllers.Loop { return &loop{env: env} }}
}

type usage struct{ cpu, memory, pods int64 }

type loop struct {
	env      *controllers.Env
	used     cow.Map[string, usage]
	siblings cow.Map[string, int64]
	waiting  cow.Table[store.ID, bool]
}

func (l *loop) Fork(env *controllers.Env) controllers.Loop {
	return &loop{env, l.used.Clone(), l.siblings.Clone(), l.waiting.Clone()}
}

func holds(pod *corev1.Pod) bool { return pod != nil && pod.Spec.NodeName != "" && !pods.Finished(pod) }

func requests(pod *corev1.Pod) usage {
	list := helpers.PodRequests(pod, helpers.PodResourcesOptions{})
	return usage{list.Cpu().MilliValue(), list.Memory().Value(), 1}
}

func (l *loop) count(pod *corev1.Pod, n int64) {
	u, _ := l.used.Get(pod.Spec.NodeName)
	r := requests(pod)
	l.used.Set(pod.Spec.NodeName, usage{u.cpu + n*r.cpu, u.memory + n*r.memory, u.pods + n})
	like, _ := l.siblings.Get(pod.GenerateName + pod.Spec.NodeName)
	l.siblings.Set(pod.GenerateName+pod.Spec.NodeName, like+n)
}

func (l *loop) Observe(change *api.Change) {
	retry := change.Kind == api.Nodes
	if !retry {
		old, pod := workload.Versions(change)
		if holds(pod) && !holds(old) {
			l.count(pod, 1)
		}
		if retry = holds(old) && !holds(pod); retry {
			l.count(old, -1)
		}
		if pod != nil && pod.Spec.NodeName == "" {
			l.env.Enqueue(change.ID)
		} else {
			l.waiting.Delete(change.ID)
		}
	}
	if retry {
		for id := range l.waiting.All() {
			l.env.Enqueue(id)
		}
	}
}

func (l *loop) Reconcile(id store.ID) (wake time.Time, err error) {
	pod, ok := controllers.Get[*corev1.Pod](l.env, id)
	if !ok || pod.Spec.NodeName != "" || !pods.Active(pod) || len(pod.Spec.SchedulingGates) > 0 || pod.Spec.SchedulerName != corev1.DefaultSchedulerName {
		return wake, nil
	}
	node, message := l.choose(pod)
	if node != "" {
		_, err = l.env.Server.Bind(id, node, l.env.Options(scheduled.Text(node)))
		return wake, err
	}
	l.waiting.Set(id, true)
	next := *pod
	next.Status.Conditions = pods.WithCondition(pod.Status.Conditions, corev1.PodCondition{
		Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: corev1.PodReasonUnschedulable, Message: message}, l.env.Stamp())
	_, err = l.env.UpdateStatus(id, &next, failed.Text(message))
	return wake, err
}

func (l *loop) choose(pod *corev1.Pod) (best, message string) {
	r, bestScore, total := requests(pod), int64(0), 0
	reasons, preemption := map[string]int{}, map[string]int{}
	for entry := range l.env.Store().Select(store.Query{Collection: api.Nodes.Collection}) {
		node := entry.Object.(*corev1.Node)
		u, _ := l.used.Get(node.Name)
		total++
		if why, hopeless := refuse(pod, r, node, u); len(why) > 0 {
			for _, reason := range why {
				reasons[reason]++
			}
			preemption[map[bool]string{true: "Preemption is not helpful for scheduling", false: "No preemption victims found for incoming pod"}[hopeless]]++
			continue
		}
		like, _ := l.siblings.Get(pod.GenerateName + node.Name)
		if score := like<<20 + (u.cpu+r.cpu)*100/max(1, node.Status.Allocatable.Cpu().MilliValue())<<10 + u.pods; best == "" || score < bestScore {
			best, bestScore = node.Name, score
		}
	}
	if total == 0 {
		return "", "no nodes available to schedule pods"
	}
	return best, tally(total, reasons) + " no new claims to deallocate, preemption: " + tally(total, preemption)
}

func refuse(pod *corev1.Pod, r usage, node *corev1.Node, u usage) (why []string, hopeless bool) {
	if node.Spec.Unschedulable && !pods.Tolerated(pod.Spec.Tolerations, &corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}) {
		return []string{"node(s) were unschedulable"}, true
	}
	if t := scheduler.Untolerated(pod.Spec.Tolerations, node, corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute); t != nil {
		return []string{fmt.Sprintf("node(s) had untolerated taint {%s: %s}", t.Key, t.Value)}, true
	}
	if !scheduler.Selects(&pod.Spec, node) {
		return []string{"node(s) didn't match Pod's node affinity/selector"}, true
	}
	room := node.Status.Allocatable
	if u.pods >= room.Pods().Value() {
		why = append(why, "Too many pods")
	}
	if r.cpu > 0 && u.cpu+r.cpu > room.Cpu().MilliValue() {
		why = append(why, "Insufficient cpu")
	}
	if r.memory > 0 && u.memory+r.memory > room.Memory().Value() {
		why = append(why, "Insufficient memory")
	}
	return why, r.cpu > room.Cpu().MilliValue() || r.memory > room.Memory().Value()
}

func tally(total int, reasons map[string]int) string {
	var parts []string
	for reason, n := range reasons {
		parts = append(parts, fmt.Sprintf("%d %s", n, reason))
	}
	slices.Sort(parts)
	return fmt.Sprintf("0/%d nodes are available: %s.", total, strings.Join(parts, ", "))
}
