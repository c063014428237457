package kubelet

import (
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/nodes"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

var backAgain = &journal.Reason{Name: "NodeReady", Event: corev1.EventTypeNormal, Message: "Node {name} status is now: NodeReady"}

type host struct{ ips []corev1.HostIP }

// Addresses come from IDs, so nothing has to be allocated: nodes lie in
// 172.16.0.0/12, and pods in 10.128.0.0/9.
func nodeIP(id store.ID) string { return address(172, 16|byte(id>>16)&0x0f, id) }
func podIP(id store.ID) string  { return address(10, 128|byte(id>>16), id) }

func address(a, b byte, id store.ID) string {
	return netip.AddrFrom4([4]byte{a, b, byte(id >> 8), byte(id)}).String()
}

func (k *Kubelet) observeNode(change *api.Change, node *corev1.Node) {
	_, wasUp := k.hosts.Get(node.Name)
	if change.Deleted() { // Its pods now wait for a node of that name, which may have another address.
		k.images.Delete(node.Name)
		for pod := range k.env.Store().Select(store.Query{Collection: api.Pods.Collection, Index: pods.ByNode, Key: node.Name}) {
			k.env.Enqueue(pod.ID)
		}
	}
	if old, _ := change.Old.(*corev1.Node); old == nil || !equal.Deep(&old.Status.Images, &node.Status.Images) {
		for _, listed := range node.Status.Images {
			for _, name := range listed.Names {
				k.keepImage(node.Name, k.parseImage(name))
			}
		}
	}
	if change.Deleted() || behavior.IsDown(node) {
		k.hosts.Delete(node.Name)
		return
	}
	k.env.Enqueue(change.ID)
	if k.waiting.Len() > 0 {
		k.release(roomKey(node.Name))
	}
	if !wasUp {
		k.hosts.Set(node.Name, host{[]corev1.HostIP{{IP: internalIP(change.ID, node)}}})
		k.release(node.Name)
	}
}

func internalIP(id store.ID, node *corev1.Node) string {
	for _, a := range node.Status.Addresses {
		if a.Type == corev1.NodeInternalIP {
			return a.Address
		}
	}
	return nodeIP(id)
}

var healthy = []corev1.NodeCondition{
	{Type: corev1.NodeMemoryPressure, Status: corev1.ConditionFalse, Reason: "KubeletHasSufficientMemory", Message: "kubelet has sufficient memory available"},
	{Type: corev1.NodeDiskPressure, Status: corev1.ConditionFalse, Reason: "KubeletHasNoDiskPressure", Message: "kubelet has no disk pressure"},
	{Type: corev1.NodePIDPressure, Status: corev1.ConditionFalse, Reason: "KubeletHasSufficientPID", Message: "kubelet has sufficient PID available"},
	{Type: corev1.NodeReady, Status: corev1.ConditionTrue, Reason: "KubeletReady", Message: "kubelet is posting ready status"},
}

// register posts a node's status when it first appears and when it is back from
// silence. There are no heartbeats in between, so a condition that a user sets stays.
func (k *Kubelet) register(id store.ID, node *corev1.Node) error {
	if behavior.IsDown(node) {
		return nil
	}
	conditions, note := node.Status.Conditions, journal.Note{}
	posted := false
	for _, c := range healthy {
		at := slices.IndexFunc(conditions, func(old corev1.NodeCondition) bool { return old.Type == c.Type })
		if at >= 0 && conditions[at].Status != corev1.ConditionUnknown {
			continue
		}
		if !posted {
			conditions, posted = append(make([]corev1.NodeCondition, 0, len(conditions)+len(healthy)), conditions...), true
		}
		if c.LastHeartbeatTime, c.LastTransitionTime = k.env.Stamp(), k.env.Stamp(); at < 0 {
			conditions = append(conditions, c)
		} else {
			conditions[at], note = c, backAgain.Note()
		}
	}
	if !posted {
		return nil
	}
	next := *node
	next.Status.Conditions = conditions
	if len(next.Status.Addresses) == 0 {
		next.Status.Addresses = []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: nodeIP(id)}, {Type: corev1.NodeHostName, Address: node.Name}}
	}
	if info := &next.Status.NodeInfo; info.KubeletVersion == "" {
		info.KubeletVersion, info.OperatingSystem, info.Architecture, info.ContainerRuntimeVersion = nodes.KubeletVersion, "linux", "amd64", "kubetick://simulated"
	}
	_, err := k.env.UpdateStatus(id, &next, note)
	return err
}
