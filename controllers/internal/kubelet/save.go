package kubelet

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/store"
)

func (k *Kubelet) Save(d *saved.Draft) error {
	to := &d.Kubelet
	to.Rules = saved.Convert(k.rules, func(r behavior.Rule) saved.Rule { return saved.Rule(r) })
	for _, id := range slices.Compact(slices.Sorted(slices.Values(append(k.states.Keys(), k.attempts.earlier.Keys()...)))) {
		state := k.stateOf(id)
		to.Pods = append(to.Pods, saved.PodState{
			ID: id, WaitsFor: state.waitsFor, Worker: saved.Worker(state.worker), EarlierFailures: k.attempts.before(id),
			BackOffs:  saved.Convert(state.containers, func(c containerState) saved.BackOff { return saved.BackOff(c.backOff) }),
			Instances: saved.Convert(state.containers, func(c containerState) saved.Instance { return saved.Instance(c.instance) }),
		})
	}
	for f := range k.attempts.failures.All() {
		to.JobFailures = append(to.JobFailures, saved.JobFailures{Job: f.job, Index: f.index, Count: f.count})
	}
	to.Attachments = k.attachments.save()
	to.NodeAddresses, to.Images = map[string]string{}, map[string][]string{}
	for node := range k.env.Store().Select(store.Query{Collection: api.Nodes.Collection}) {
		if names, has := k.images.Get(node.Name); has {
			to.Images[node.Name] = names
		}
		if h, up := k.hosts.Get(node.Name); up && h.ips[0].IP != internalIP(node.ID, node.Object.(*corev1.Node)) {
			to.NodeAddresses[node.Name] = h.ips[0].IP
		}
	}
	to.Observed, to.TakenAddresses, to.DumpedKinds = map[string]saved.Observed{}, k.inherited.Addresses, k.inherited.Kinds
	for key, observed := range k.inherited.Behaviors {
		to.Observed[key] = saved.Observed{RunFor: observed.RunFor, ExitCode: observed.ExitCode, NeverReady: observed.NeverReady, PullFails: observed.PullFails}
	}
	to.Timings = map[string]saved.Timing{}
	for key, t := range k.inherited.Timings {
		to.Timings[key] = saved.Timing(t)
	}
	return nil
}

func (k *Kubelet) Restore(o *saved.Opened) error {
	o.Replay()
	from := &o.Kubelet
	k.rules = saved.Convert(from.Rules, func(r saved.Rule) behavior.Rule { return behavior.Rule(r) })
	for i := range k.rules {
		if err := k.rules[i].Validate(); err != nil {
			return saved.Invalid("%w", err)
		}
	}
	for _, pod := range from.Pods {
		containers := saved.Convert(pod.BackOffs, func(b saved.BackOff) containerState { return containerState{backOff: backOff(b)} })
		for i := range min(len(containers), len(pod.Instances)) {
			containers[i].instance = instance(pod.Instances[i])
		}
		if k.remember(pod.ID, podState{pod.WaitsFor, containers, worker(pod.Worker)}); pod.EarlierFailures > 0 {
			k.attempts.earlier.Set(pod.ID, pod.EarlierFailures)
		}
	}
	if err := k.attachments.restore(from.Attachments, k.env.Store()); err != nil {
		return err
	}
	for _, f := range from.JobFailures {
		k.attempts.failures.Add(failures{f.Job, f.Index, f.Count})
	}
	for node, names := range from.Images { // An older file has none, and its nodes have the images of their pods.
		k.images.Set(node, names)
	}
	for node, address := range from.NodeAddresses {
		if _, up := k.hosts.Get(node); up {
			k.hosts.Set(node, host{[]corev1.HostIP{{IP: address}}})
		}
	}
	k.inherited = inheritance{Behaviors: map[string]observedBehavior{}, Addresses: from.TakenAddresses, Timings: map[string]timing{}, Kinds: from.DumpedKinds}
	for key, t := range from.Timings {
		if min(t.StartAfter, t.AnswerAfter, t.RunFor) < 0 {
			return saved.Invalid("a time of %s is negative", key)
		}
		k.inherited.Timings[key] = timing(t)
	}
	for key, observed := range from.Observed {
		k.inherited.Behaviors[key] = observedBehavior{observed.RunFor, observed.ExitCode, observed.NeverReady, observed.PullFails}
	}
	return nil
}
