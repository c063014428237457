package kubetick

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/nodes"
)

// Nodes describes a group of like nodes. They are named node-1, node-2 and so on across all groups.
type Nodes struct {
	Count int
	// CPU and Memory are quantities, "4" and "16Gi" if empty. Pods is 110 if 0.
	CPU, Memory string
	Pods        int
	// Extended holds further resources, such as "example.com/gpu": "2". It overrides
	// the fields above, so "pods": "0" makes nodes with room for no pod.
	Extended map[string]string
	// Zone sets the label topology.kubernetes.io/zone.
	Zone   string
	Labels map[string]string
	Taints []corev1.Taint
}

// AddNodes adds a group of nodes, or none if it fails, and returns their names.
func (c *Cluster) AddNodes(group Nodes) (names []string, err error) {
	err = c.writing(func() error {
		add := func() (err error) {
			names, err = addNodes(c.server, group, access.Options(c))
			return err
		}
		if group.Count == 1 {
			return add()
		}
		return c.server.Atomically(add)
	})
	return names, err
}

func addNodes(server *api.Server, group Nodes, o api.Options) ([]string, error) {
	capacity, err := group.capacity()
	if err != nil {
		return nil, err
	}
	existing, taints := server.Store().Count(api.Nodes.Collection), slices.Clone(group.Taints)
	if group.Count < 1 || group.Count > api.MaxObjects-existing {
		return nil, fmt.Errorf("cannot add %d nodes: a group's count is at least 1, and a cluster has at most %d", group.Count, api.MaxObjects)
	}
	names := make([]string, 0, group.Count)
	for n := existing + 1; len(names) < group.Count; n++ {
		name := "node-" + strconv.Itoa(n)
		if _, taken := server.Store().Find(api.Nodes.Collection, "", name); taken {
			continue
		}
		labels := map[string]string{corev1.LabelHostname: name, corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64"}
		if maps.Copy(labels, group.Labels); group.Zone != "" {
			labels[corev1.LabelTopologyZone] = group.Zone
		}
		labels, _ = nodes.WithBetaLabels(labels)
		added := &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels},
			Spec:       corev1.NodeSpec{Taints: taints},
			Status:     corev1.NodeStatus{Capacity: capacity, Allocatable: capacity},
		}
		if _, err := server.Create(added, o); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, nil
}

func (n Nodes) capacity() (corev1.ResourceList, error) {
	amounts := map[string]string{"cpu": cmp.Or(n.CPU, "4"), "memory": cmp.Or(n.Memory, "16Gi"), "pods": strconv.Itoa(cmp.Or(n.Pods, 110)), "ephemeral-storage": "100Gi"}
	maps.Copy(amounts, n.Extended)
	capacity := corev1.ResourceList{}
	for _, name := range slices.Sorted(maps.Keys(amounts)) {
		amount, err := behavior.Quantity(amounts[name])
		if err != nil {
			return nil, fmt.Errorf("the nodes' %s is %q, and %w", name, amounts[name], err)
		}
		capacity[corev1.ResourceName(name)] = amount
	}
	return capacity, nil
}
