// Package kubelet plays the kubelet of every node, and runs no container.
//
// How a container behaves comes from, in rising order of precedence: its role and
// the pod's restart policy, a command that can be read, what a dump showed
// (see [Kubelet.Inherit]), the [behavior.Rule]s, and the pod's kubetick.io annotations. All are read live.
//
// It models init containers and sidecars, restart back-off, failed pulls, missing
// ConfigMaps and Secrets, the timing of the three probes, readiness gates,
// activeDeadlineSeconds, preStop sleeps, grace periods and pod IPs.
//
// A pod's status is nearly all its state, so the times of its containers keep
// their fractions of a second. A restart with no back-off happens within one
// write, and a failed pull is retried when its cause changes rather than on a timer.
// Memory pressure, image caches and in-place resizing are not modelled.
package kubelet

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/command"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// Loop is the kubelet. Its [controllers.Loop] is a *[Kubelet].
var Loop = controllers.Definition{
	Name: handle.KubeletName, Watches: []*api.Kind{api.Pods, api.Nodes, api.ConfigMaps, api.Secrets, api.Jobs},
	New: func(env *controllers.Env) controllers.Loop { return &Kubelet{env: env} },
}

// Kubelet is the loop.
type Kubelet struct {
	env   *controllers.Env
	rules []behavior.Rule
	// hosts holds the nodes whose kubelet is up.
	hosts cow.Hash[string, host]
	// states holds what a pod's status cannot, for the few pods that have restarted or wait.
	states cow.Table[store.ID, podState]
	// waiting files pods under the node, ConfigMap or Secret that they wait for.
	waiting   cow.Groups[string, store.ID]
	attempts  attempts
	inherited inheritance
	scratch   scratch
	commands  command.Reader
}

type podState struct {
	waitsFor []string
	backOffs []containerBackOff
}

type containerBackOff struct {
	// crashes counts exits since the last long run.
	crashes    int
	pullFailed time.Time
}

// Fork implements [controllers.Loop].
func (k *Kubelet) Fork(env *controllers.Env) controllers.Loop {
	return &Kubelet{env: env, rules: k.rules, hosts: k.hosts.Clone(), states: k.states.Clone(), waiting: k.waiting.Clone(), attempts: k.attempts.clone(), inherited: k.inherited}
}

// Observe implements [controllers.Loop].
func (k *Kubelet) Observe(change *api.Change) {
	switch obj := change.Object.(type) {
	case *corev1.Pod:
		k.attempts.observePod(k.env, change)
		if change.Deleted() {
			k.remember(change.ID, podState{})
		} else if obj.Spec.NodeName != "" {
			k.env.Enqueue(change.ID)
		}
	case *corev1.Node:
		k.observeNode(change, obj)
	case *corev1.ConfigMap, *corev1.Secret:
		if k.waiting.Len() > 0 {
			k.release(configKey(change.Kind, change.Namespace, change.Name))
		}
	default:
		k.attempts.observeJob(change)
	}
}

func (k *Kubelet) release(key string) {
	for pod := range k.waiting.Members(key) {
		k.env.Enqueue(pod)
	}
}

// remember replaces what is known of a pod beyond its status.
func (k *Kubelet) remember(id store.ID, t podState) {
	was, _ := k.states.Delete(id)
	for _, key := range was.waitsFor {
		k.waiting.Delete(key, id)
	}
	for _, key := range t.waitsFor {
		k.waiting.Add(key, id)
	}
	if t.waitsFor != nil || t.backOffs != nil {
		k.states.Set(id, t)
	}
}

// Reconcile implements [controllers.Loop].
func (k *Kubelet) Reconcile(id store.ID) (wake time.Time, err error) {
	entry, _ := k.env.Store().Get(id)
	switch obj := entry.Object.(type) {
	case *corev1.Node:
		return wake, k.register(id, obj)
	case *corev1.Pod:
		return k.sync(id, obj)
	default:
		return wake, nil
	}
}

func (k *Kubelet) sync(id store.ID, pod *corev1.Pod) (wake time.Time, err error) {
	host, up := k.hosts.Get(pod.Spec.NodeName)
	if !up {
		k.remember(id, podState{[]string{pod.Spec.NodeName}, k.states.At(id).backOffs})
		return wake, nil
	}
	// A pod that has a reason and has not started is being refused by admission.
	if !pods.Finished(pod) && (pod.Status.Reason == "" || pod.Status.StartTime != nil || pod.DeletionTimestamp != nil) {
		p := k.begin(id, pod)
		p.run()
		if pod, err = p.write(host); err != nil {
			return wake, err
		}
		wake = p.wake
	}
	if grace := pod.DeletionGracePeriodSeconds; grace != nil && *grace > 0 && pods.Finished(pod) {
		_, _, err = k.env.Server.Delete(id, metav1.DeleteOptions{GracePeriodSeconds: new(int64)}, k.env.Options(journal.Note{}))
	}
	return wake, err
}

// AddRule adds a rule, which overrides earlier ones and applies to running pods too.
func (k *Kubelet) AddRule(rule behavior.Rule) error {
	if err := rule.Validate(); err != nil {
		return err
	}
	rule.Since = k.env.Now()
	k.rules = append(slices.Clip(k.rules), rule)
	for pod := range k.env.Store().Select(store.Query{Collection: api.Pods.Collection, Namespace: rule.Namespace, Labels: rule.Labels}) {
		if pod.Object.(*corev1.Pod).Spec.NodeName != "" {
			k.env.Enqueue(pod.ID)
		}
	}
	return nil
}
