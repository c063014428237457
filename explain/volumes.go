package explain

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/nodes"
	"github.com/kubetick/kubetick/internal/object/volumes"
	"github.com/kubetick/kubetick/store"
)

// awaitedVolume says which claim keeps a pod that has a node from starting, if one does.
func (l *look) awaitedVolume(pod store.Entry) []hold {
	if l.Kubelet == nil {
		return nil
	}
	w := l.Kubelet.AwaitedVolume(pod)
	if w == nil {
		return nil
	}
	if w.Problem != "" {
		return []hold{{text: "ContainerCreating: claim " + w.Claim + ": " + w.Problem, cause: Volume, on: l.claimsOf(pod.Object.(*corev1.Pod)), via: l.unbound}}
	}
	where := "the volume of claim " + w.Claim + " is attached to " + w.Node
	switch node, exists := l.store.Find(api.Nodes.Collection, "", w.Node); {
	case len(w.Pods) == 0:
		where += ", which cannot unmount it, until it is detached by force at " + w.Forced.UTC().Format(time.RFC3339)
	case !exists || nodeHealth(node) != nil:
		where += ", which is down, until six minutes after " + strings.Join(w.Pods, ", ") + " has gone"
	default:
		where += " for " + strings.Join(w.Pods, ", ") + ", and can be on only one node"
	}
	return because(MultiAttach, "ContainerCreating", "Multi-Attach error", where)
}

// unmadeClaim says why the claim of an ephemeral volume was refused, if it was.
func (l *look) unmadeClaim(id store.ID, sentence string) []hold {
	if !strings.Contains(sentence, "waiting for ephemeral volume controller") {
		return nil
	}
	if r := l.warning(id, meaning.CannotCreate); r != nil {
		return refused("the claim of an ephemeral volume", r.Message())
	}
	return nil
}

// homes says where those of a pod's volumes are that some node cannot reach.
func (l *look) homes(pod *corev1.Pod) string {
	var homes []string
	for _, claim := range l.claimsOf(pod) {
		entry, _ := l.store.Find(api.PersistentVolumes.Collection, "", claim.Object.(*corev1.PersistentVolumeClaim).Spec.VolumeName)
		v, bound := entry.Object.(*corev1.PersistentVolume)
		if !bound || v.Spec.NodeAffinity == nil || v.Spec.NodeAffinity.Required == nil {
			continue
		}
		for node := range l.store.Select(store.Query{Collection: api.Nodes.Collection}) {
			if required := v.Spec.NodeAffinity.Required; !nodes.MeetsAny(required, node.Object.(*corev1.Node)) {
				homes = append(homes, "the volume of claim "+claim.Name+" is tied to "+describeTerms(required.NodeSelectorTerms))
				break
			}
		}
	}
	return strings.Join(homes, "; ")
}

func describeTerms(terms []corev1.NodeSelectorTerm) string {
	var choices []string
	for _, term := range terms {
		var all []string
		for _, list := range [...][]corev1.NodeSelectorRequirement{term.MatchExpressions, term.MatchFields} {
			for _, r := range list {
				if r.Operator == corev1.NodeSelectorOpIn && len(r.Values) == 1 {
					all = append(all, r.Key+"="+r.Values[0])
				} else {
					all = append(all, strings.TrimSpace(r.Key+" "+string(r.Operator)+" "+strings.Join(r.Values, ",")))
				}
			}
		}
		choices = append(choices, strings.Join(all, " and "))
	}
	return strings.Join(choices, " or ")
}

func (l *look) claimsOf(pod *corev1.Pod) (claims []store.Entry) {
	for _, name := range volumes.ClaimNames(pod) {
		if claim, ok := l.store.Find(api.PersistentVolumeClaims.Collection, pod.Namespace, name); ok {
			claims = append(claims, claim)
		}
	}
	return claims
}

func (l *look) claim(entry store.Entry) []hold {
	phase := entry.Object.(*corev1.PersistentVolumeClaim).Status.Phase
	if phase == corev1.ClaimBound {
		return nil
	}
	if r := l.lastWord(entry.ID, meaning.AwaitsConsumer); r != nil {
		return because(NoConsumer, "not bound", r.Message())
	}
	if r := l.lastWord(entry.ID, meaning.CannotBind); r != nil {
		return because(Volume, "not bound", r.Message())
	}
	return because(Volume, "not bound", string(phase))
}

// unbound reads a claim for a pod, which is not held up by one that waits for it.
func (l *look) unbound(entry store.Entry) []hold {
	return slices.DeleteFunc(l.claim(entry), func(h hold) bool { return h.cause == NoConsumer })
}
