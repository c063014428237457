// Package kubelet plays the kubelet of every node, and runs no container.
//
// How a container behaves comes from, in rising order of precedence: its role and the pod's restart policy,
// its workload's times in a dump, its command if that can be read, how a dump showed it to fail or last (see [Kubelet.Inherit]),
// the [behavior.Rule]s, and the pod's kubetick.io annotations. All are read live.
// That is the truth, which Kubernetes learns only through probes and exits.
//
// The rules come from the recordings of a real kubelet in conformance/lives, with the mean in place of each jitter.
// Nothing polls: probes and failed retries are worked out, and a pod wakes only when its status or its Events change.
//
// A pod's status is nearly all its state, so the times of its containers keep their fractions of a second.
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
	Name: handle.KubeletName, Watches: []*api.Kind{api.Pods, api.Nodes, api.ConfigMaps, api.Secrets, api.Jobs, api.PersistentVolumeClaims, api.PersistentVolumes},
	New: func(env *controllers.Env) controllers.Loop { return &Kubelet{env: env} },
}

// Kubelet is the loop.
type Kubelet struct {
	env   *controllers.Env
	rules []behavior.Rule
	// hosts holds the nodes whose kubelet is up.
	hosts cow.Hash[string, host]
	// images holds what each node has pulled, oldest first.
	images cow.Hash[string, []string]
	// states holds what a pod's status cannot, for the few pods that need more. An entry never changes.
	states cow.Table[store.ID, *podState]
	// waiting files pods under the node, ConfigMap, Secret, claim or volume that they wait for.
	waiting   cow.Groups[string, store.ID]
	attempts  attempts
	inherited inheritance

	attachments attachments

	// A fork starts without the followers and the caches.
	followers  []func(store.ID, handle.Truth)
	scratch    scratch
	asking     scratch // For TruthOf, which a tracer may call in the middle of a pass.
	commands   command.Reader
	imageNames map[string]image
	lastImages []string
}

// Fork implements [controllers.Loop].
func (k *Kubelet) Fork(env *controllers.Env) controllers.Loop {
	return &Kubelet{
		env: env, rules: k.rules, hosts: k.hosts.Clone(), images: k.images.Clone(), states: k.states.Clone(),
		waiting: k.waiting.Clone(), attempts: k.attempts.clone(), inherited: k.inherited,
		attachments: k.attachments.clone(),
	}
}

// Observe implements [controllers.Loop].
func (k *Kubelet) Observe(change *api.Change) {
	switch obj := change.Object.(type) {
	case *corev1.Pod:
		k.attempts.observePod(k.env, change)
		k.observeHolder(change, obj)
		if k.waiting.Len() > 0 && (change.Deleted() || obj.Generation > 1 || pods.Finished(obj)) {
			k.release(roomKey(obj.Spec.NodeName))
		}
		if change.Deleted() {
			k.remember(change.ID, podState{})
		} else if obj.Spec.NodeName != "" {
			if k.env.Enqueue(change.ID); change.Old == nil {
				k.keepImagesOf(obj)
			} else {
				k.observeEdit(change.ID, change.Old.(*corev1.Pod), obj)
			}
		}
	case *corev1.Node:
		k.observeNode(change, obj)
		k.reviewStranded(obj.Name)
	case *corev1.PersistentVolume:
		if change.Deleted() {
			k.attachments.force(obj.Name)
			k.release(volumeKey(obj.Name))
		}
	case *corev1.ConfigMap, *corev1.Secret, *corev1.PersistentVolumeClaim:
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
		state := k.stateOf(id)
		state.waitsFor = []string{pod.Spec.NodeName}
		k.remember(id, state)
		return wake, nil
	}
	// A pod that has a reason and has not started is being refused by admission.
	if !pods.Finished(pod) && (pod.Status.Reason == "" || pod.Status.StartTime != nil || pod.DeletionTimestamp != nil) {
		p := k.begin(&k.scratch, id, pod)
		p.run()
		if pod, err = p.write(host); err != nil {
			return wake, err
		}
		wake = p.wake
		for _, follower := range k.followers {
			follower(id, p.truth())
		}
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
