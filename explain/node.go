package explain

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

func nodeHealth(entry store.Entry) []hold {
	node := entry.Object.(*corev1.Node)
	for _, c := range node.Status.Conditions {
		if c.Type == corev1.NodeReady && c.Status != corev1.ConditionTrue {
			return because(NodeDown, "not ready", cmp.Or(c.Message, c.Reason))
		}
	}
	if behavior.IsDown(node) {
		return because(NodeDown, "its kubelet is silent, which the cluster has yet to notice")
	}
	return nil
}

// downNode returns a hold if a pod has a node that cannot act for it.
func (l *look) downNode(pod *corev1.Pod) []hold {
	node, exists := l.store.Find(api.Nodes.Collection, "", pod.Spec.NodeName)
	switch {
	case pod.Spec.NodeName == "", exists && nodeHealth(node) == nil:
		return nil
	case !exists:
		return because(NodeDown, "on a node that does not exist")
	default:
		return []hold{{text: "on a node that is down", cause: NodeDown, on: []store.Entry{node}, via: nodeHealth}}
	}
}

func (l *look) drain(node store.Entry) []hold {
	if l.Drainer == nil || !l.Drainer.Pending(node.ID) {
		return nil
	}
	status, _ := l.Drainer.Status([]store.Entry{node}) // It fails only for a node that is not being drained.
	if len(status.Pods) == 0 {
		return because(Draining, "waits for its turn to be drained")
	}
	refusals := map[store.ID]string{}
	var left []store.Entry
	for _, holdout := range status.Pods {
		if pod, ok := l.store.Find(api.Pods.Collection, holdout.Namespace, holdout.Name); ok {
			left, refusals[pod.ID] = append(left, pod), holdout.Why
		}
	}
	return []hold{{
		text: "being drained, with " + counted(len(left), "pod") + " to go", cause: Draining, on: left,
		via: func(pod store.Entry) []hold { return l.holdout(pod, refusals[pod.ID]) },
	}}
}

func (l *look) holdout(entry store.Entry, refusal string) []hold {
	pod := entry.Object.(*corev1.Pod)
	if pod.DeletionTimestamp != nil {
		return l.leaving(entry)
	}
	switch budgets := l.Server.BudgetsOf(pod); {
	case len(budgets) > 1:
		return because(Budget, "not evicted", refusal)
	case len(budgets) == 1 && spent(budgets[0]):
		return []hold{{text: "not evicted", cause: Budget, on: budgets, via: l.budget}}
	default:
		return because(Draining, "not evicted", refusal)
	}
}

func spent(budget store.Entry) bool {
	return budget.Object.(*policyv1.PodDisruptionBudget).Status.DisruptionsAllowed <= 0
}

// budget always ends in [Budget], and also says what keeps the pods that it lacks from being healthy.
func (l *look) budget(entry store.Entry) []hold {
	if !spent(entry) {
		return nil
	}
	budget := entry.Object.(*policyv1.PodDisruptionBudget)
	s := &budget.Status
	holds := because(Budget, fmt.Sprintf("allows no disruption: %d of %d pods are healthy, and it needs %d", s.CurrentHealthy, s.ExpectedPods, s.DesiredHealthy))
	unready := l.store.List(store.Query{
		Collection: api.Pods.Collection, Namespace: entry.Namespace, Labels: selector.FromLabelSelector(budget.Spec.Selector),
		Where: func(obj store.Object) bool { return pods.Active(obj.(*corev1.Pod)) && !pods.Ready(obj.(*corev1.Pod)) },
	})
	if len(unready) == 0 {
		return holds
	}
	return append(holds, hold{text: "waits for " + counted(len(unready), "pod") + " to be ready", cause: Budget, on: unready})
}
