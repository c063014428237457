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
		state := k.states.At(id)
		backOffs := saved.Convert(state.backOffs, func(b containerBackOff) saved.BackOff {
			return saved.BackOff{Crashes: b.crashes, PullFailed: b.pullFailed}
		})
		to.Pods = append(to.Pods, saved.PodState{ID: id, WaitsFor: state.waitsFor, BackOffs: backOffs, EarlierFailures: k.attempts.before(id)})
	}
	for f := range k.attempts.failures.All() {
		to.JobFailures = append(to.JobFailures, saved.JobFailures{Job: f.job, Index: f.index, Count: f.count})
	}
	to.NodeAddresses = map[string]string{}
	for node := range k.env.Store().Select(store.Query{Collection: api.Nodes.Collection}) {
		if h, up := k.hosts.Get(node.Name); up && h.ips[0].IP != internalIP(node.ID, node.Object.(*corev1.Node)) {
			to.NodeAddresses[node.Name] = h.ips[0].IP
		}
	}
	to.Observed, to.TakenAddresses = map[string]saved.Observed{}, k.inherited.Addresses
	for key, observed := range k.inherited.Behaviors {
		to.Observed[key] = saved.Observed(observed)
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
		backOffs := saved.Convert(pod.BackOffs, func(b saved.BackOff) containerBackOff { return containerBackOff{b.Crashes, b.PullFailed} })
		if k.remember(pod.ID, podState{pod.WaitsFor, backOffs}); pod.EarlierFailures > 0 {
			k.attempts.earlier.Set(pod.ID, pod.EarlierFailures)
		}
	}
	for _, f := range from.JobFailures {
		k.attempts.failures.Add(failures{f.Job, f.Index, f.Count})
	}
	for node, address := range from.NodeAddresses {
		if _, up := k.hosts.Get(node); up {
			k.hosts.Set(node, host{[]corev1.HostIP{{IP: address}}})
		}
	}
	k.inherited = inheritance{map[string]observedBehavior{}, from.TakenAddresses}
	for key, observed := range from.Observed {
		k.inherited.Behaviors[key] = observedBehavior(observed)
	}
	return nil
}
