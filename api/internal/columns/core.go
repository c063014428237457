package columns

import (
	"cmp"
	"strings"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	resourcev1 "k8s.io/api/resource/v1"
)

var dataKeys = text("Data", "How many keys it holds.")

// The layouts of these kinds.
var (
	Node = layoutOf(nodeCells, name,
		text("Status", "Whether it is ready, and whether it takes new pods."),
		text("Roles", "The roles that its labels give it."),
		age,
		text("Version", "The kubelet's version."),
		text("Internal-IP", "Its address inside the cluster.").wide(),
		text("External-IP", "Its address from outside.").wide(),
		text("OS-Image", "Its operating system.").wide(),
		text("Kernel-Version", "Its kernel's version.").wide(),
		text("Container-Runtime", "Its container runtime and version.").wide())
	Namespace = layoutOf(func(n *corev1.Namespace, _ time.Time) cells { return cells{string(n.Status.Phase)} },
		name, text("Status", "Active or Terminating."), age)
	ConfigMap = layoutOf(func(c *corev1.ConfigMap, _ time.Time) cells { return cells{int64(len(c.Data) + len(c.BinaryData))} },
		name, dataKeys, age)
	Secret = layoutOf(func(s *corev1.Secret, _ time.Time) cells { return cells{string(s.Type), int64(len(s.Data))} },
		name, text("Type", "What the secret is for."), dataKeys, age)
	ServiceAccount = layoutOf(func(a *corev1.ServiceAccount, _ time.Time) cells { return cells{count(a.Secrets)} },
		name, text("Secrets", "How many secrets it lists."), age)
	Event = layoutOf(eventCells,
		text("Last Seen", "Time since it last happened."),
		text("Type", "Normal or Warning."),
		text("Reason", "What happened, in a word."),
		text("Object", "The object that it happened to."),
		text("Subobject", "The part of that object.").wide(),
		text("Source", "Who reported it.").wide(),
		text("Message", "What happened."),
		text("First Seen", "Time since it first happened.").wide(),
		text("Count", "How often it has happened.").wide(),
		name.wide())
	Lease = layoutOf(func(l *coordinationv1.Lease, _ time.Time) cells { return cells{valueOr(l.Spec.HolderIdentity, "")} },
		name, text("Holder", "Who holds the lease."), age)
	RuntimeClass = layoutOf(func(c *nodev1.RuntimeClass, _ time.Time) cells { return cells{c.Handler} },
		name, text("Handler", "The runtime's configuration that it names."), age)
	DeviceClass           = layoutOf(func(*resourcev1.DeviceClass, time.Time) cells { return nil }, name, age)
	ResourceClaimTemplate = layoutOf(func(*resourcev1.ResourceClaimTemplate, time.Time) cells { return nil }, name, age)
	ResourceClaim         = layoutOf(resourceClaimCells, name, text("State", "Whether it is allocated and in use."), age)
	ResourceSlice         = layoutOf(resourceSliceCells, name,
		text("Node", "The node that has the devices."),
		text("Driver", "The driver that offers them."),
		text("Pool", "The pool that they belong to."),
		age)
)

func nodeCells(node *corev1.Node, _ time.Time) cells {
	status := "Unknown"
	for _, c := range node.Status.Conditions {
		if c.Type == corev1.NodeReady {
			status = "NotReady"
			if c.Status == corev1.ConditionTrue {
				status = "Ready"
			}
		}
	}
	if node.Spec.Unschedulable {
		status += ",SchedulingDisabled"
	}
	roles := []string{node.Labels["kubernetes.io/role"]}
	for key := range node.Labels {
		if role, ok := strings.CutPrefix(key, "node-role.kubernetes.io/"); ok {
			roles = append(roles, role)
		}
	}
	info := node.Status.NodeInfo
	return cells{
		status, cmp.Or(commas(distinct(roles)), none), info.KubeletVersion,
		nodeAddress(node, corev1.NodeInternalIP), nodeAddress(node, corev1.NodeExternalIP),
		cmp.Or(info.OSImage, unknown), cmp.Or(info.KernelVersion, unknown), cmp.Or(info.ContainerRuntimeVersion, unknown),
	}
}

func nodeAddress(node *corev1.Node, kind corev1.NodeAddressType) string {
	for _, a := range node.Status.Addresses {
		if a.Type == kind {
			return a.Address
		}
	}
	return none
}

func eventCells(e *corev1.Event, now time.Time) cells {
	first := cmp.Or(e.FirstTimestamp.UTC(), e.EventTime.Time)
	last, times := cmp.Or(e.LastTimestamp.UTC(), first), cmp.Or(e.Count, 1)
	if e.Series != nil {
		last, times = e.Series.LastObservedTime.Time, e.Series.Count
	}
	object := strings.ToLower(e.InvolvedObject.Kind)
	if e.InvolvedObject.Name != "" {
		object += "/" + e.InvolvedObject.Name
	}
	source := cmp.Or(e.Source.Component, e.ReportingController)
	if instance := cmp.Or(e.Source.Host, e.ReportingInstance); instance != "" {
		source += ", " + instance
	}
	return cells{
		since(last, now), e.Type, e.Reason, object, e.InvolvedObject.FieldPath, source,
		strings.TrimSpace(e.Message), since(first, now), int64(times),
	}
}

func resourceClaimCells(c *resourcev1.ResourceClaim, _ time.Time) cells {
	var states []string
	if c.DeletionTimestamp != nil {
		states = append(states, "deleted")
	}
	if c.Status.Allocation != nil {
		states = append(states, "allocated")
		if len(c.Status.ReservedFor) > 0 {
			states = append(states, "reserved")
		}
	}
	return cells{cmp.Or(commas(states), "pending")}
}

func resourceSliceCells(s *resourcev1.ResourceSlice, _ time.Time) cells {
	return cells{valueOr(s.Spec.NodeName, ""), s.Spec.Driver, s.Spec.Pool.Name}
}
