package scheduler

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/store"
)

// A slot numbers a node's name, for as long as the node exists or a pod refers to it.
type slot int32

const (
	noNode  slot = -1
	anyNode slot = -2
)

// A load is all that a search reads of most nodes, in one cache line.
type load struct {
	allocatable, requested, scored pair
	pods, maxPods                  int32
	exists                         bool
	plain                          bool // It has no taint and no cordon.
	reserved                       bool // It has nominees.
	// room is its score for the demand that [nodes.rating] counted as ratedFor, which a change to the load resets.
	room     uint8
	ratedFor uint32
}

// A site is the rest of what is known under a node's name. Forks share it until one writes.
type site struct {
	owner     *byte
	name      string
	node      *corev1.Node // Nil if there is none.
	residents []store.ID
	nominees  []store.ID
	ports     []port
	others    []stock
}

// A stock is a resource other than CPU and memory, on one node.
type stock struct {
	name                   corev1.ResourceName
	requested, allocatable int64
}

type nodes struct {
	owner  *byte
	loads  []load
	sites  []*site
	slots  cow.Hash[string, slot]
	free   []slot
	count  int
	rating rating
}

// A rating is the demand that was last scored, and a number that no earlier one had.
type rating struct {
	requested, scored pair
	number            uint32
}

func (n *nodes) clone() nodes {
	n.owner = new(byte)
	return nodes{new(byte), slices.Clone(n.loads), slices.Clone(n.sites), n.slots.Clone(), slices.Clone(n.free), n.count, n.rating}
}

// find returns the slot of a node that exists.
func (n *nodes) find(name string) (slot, bool) {
	if at, ok := n.slots.Get(name); ok && n.loads[at].exists {
		return at, true
	}
	return noNode, false
}

func (n *nodes) edit(at slot) *site {
	if old := n.sites[at]; old.owner != n.owner {
		n.sites[at] = &site{n.owner, old.name, old.node, slices.Clone(old.residents), slices.Clone(old.nominees), slices.Clone(old.ports), slices.Clone(old.others)}
	}
	return n.sites[at]
}

// release frees a slot that nothing refers to.
func (n *nodes) release(at slot) {
	if site := n.sites[at]; site.node == nil && len(site.residents)+len(site.nominees) == 0 {
		n.slots.Delete(site.name)
		n.free = append(n.free, at)
	}
}

func (s *site) stock(name corev1.ResourceName) *stock {
	at := slices.IndexFunc(s.others, func(other stock) bool { return other.name == name })
	if at < 0 {
		at, s.others = len(s.others), append(s.others, stock{name: name})
	}
	return &s.others[at]
}

func (n *nodes) usage(at slot, name corev1.ResourceName) (requested, allocatable int64) {
	switch l := &n.loads[at]; name {
	case corev1.ResourceCPU:
		return l.requested.cpu, l.allocatable.cpu
	case corev1.ResourceMemory:
		return l.requested.memory, l.allocatable.memory
	case corev1.ResourcePods:
		return int64(l.pods), int64(l.maxPods)
	}
	for _, other := range n.sites[at].others {
		if other.name == name {
			return other.requested, other.allocatable
		}
	}
	return 0, 0
}

// charge adds a pod's demand to a node, or with a sign of -1 takes it away.
func (n *nodes) charge(at slot, d *demand, sign int32) {
	l := &n.loads[at]
	l.pods, l.ratedFor = l.pods+sign, 0
	l.requested.add(d.requested, int64(sign))
	l.scored.add(d.scored, int64(sign))
	for _, other := range d.others {
		n.edit(at).stock(other.name).requested += int64(sign) * other.value
	}
	for _, p := range d.ports {
		if site := n.edit(at); sign > 0 {
			site.ports = append(site.ports, p)
		} else {
			site.ports = without(site.ports, p)
		}
	}
}

// without removes, in place, the first of an item that is there.
func without[T comparable](items []T, item T) []T {
	at := slices.Index(items, item)
	return slices.Delete(items, at, at+1)
}

// put makes a node, or nil, the one in a slot.
func (n *nodes) put(at slot, node *corev1.Node) {
	l, site := &n.loads[at], n.edit(at)
	if l.exists {
		n.count--
	}
	if site.node, l.exists = node, node != nil; node == nil {
		return
	}
	n.count, l.ratedFor = n.count+1, 0
	offer := node.Status.Allocatable
	l.allocatable, l.maxPods = pairOf(offer), int32(min(amountOf(offer, corev1.ResourcePods), 1<<30))
	l.plain = len(node.Spec.Taints) == 0 && !node.Spec.Unschedulable
	for i := range site.others {
		site.others[i].allocatable = 0
	}
	for name := range offer {
		if name != corev1.ResourceCPU && name != corev1.ResourceMemory && name != corev1.ResourcePods {
			site.stock(name).allocatable = amountOf(offer, name)
		}
	}
}

// slotOf returns a name's slot, and gives it one if it has none.
func (s *Scheduler) slotOf(name string) slot {
	n := &s.nodes
	if at := s.scratch.chosen; int(at) < len(n.loads) && n.loads[at].exists && n.sites[at].name == name {
		return at
	}
	at, ok := n.slots.Get(name)
	if ok {
		return at
	}
	if last := len(n.free) - 1; last >= 0 {
		at, n.free = n.free[last], n.free[:last]
	} else {
		at, n.loads, n.sites = slot(len(n.loads)), append(n.loads, load{}), append(n.sites, nil)
		s.cache.grow()
	}
	n.loads[at], n.sites[at] = load{}, &site{owner: n.owner, name: name}
	n.slots.Set(name, at)
	return at
}

func (s *Scheduler) observeNode(node *corev1.Node, exists bool) {
	at := s.slotOf(node.Name)
	if !exists {
		node = nil
	}
	if cures := nodeCures(s.nodes.sites[at].node, node); cures == 0 {
		s.nodes.edit(at).node = node // A user's filter may read any of it.
		s.changed(event{cures: byUser, node: at})
	} else {
		s.replaceNode(at, node)
		e := event{cures: cures, ripple: cures & byPeers, node: at, wakesAll: exists}
		if len(s.nodes.sites[at].residents) == 0 { // Then only the number of domains concerns other nodes.
			e.ripple &= bySpread
		}
		s.changed(e)
		for _, id := range s.nodes.sites[at].nominees {
			s.wake(id)
		}
	}
	s.nodes.release(at)
}

// nodeCures returns the filters whose answer a change to a node may alter.
func nodeCures(old, node *corev1.Node) (cures filters) {
	switch {
	case node == nil:
		return byPeers
	case old == nil:
		return byAny
	}
	if !equal.Labels(old.Labels, node.Labels) {
		cures |= bySelector | byVolumes | byPeers | byUser
	}
	if !equal.Deep(&old.Spec.Taints, &node.Spec.Taints) || old.Spec.Unschedulable != node.Spec.Unschedulable {
		cures |= byTaints | bySpread | byUser
	}
	if !equal.Deep(&old.Status.Allocatable, &node.Status.Allocatable) {
		cures |= byRoom | byUser
	}
	return cures
}
