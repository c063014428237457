package scheduler

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/selector"
)

// Past any of these the cache starts afresh. A node's change costs a visit to
// each view and terrain, and a cell is four bytes.
const (
	maxViews    = 256
	maxCells    = 16 << 20
	spareCrowds = 256
)

// A cache holds what can be worked out again from the nodes and the pods. Each
// part is built when a plan first needs it, and is kept current from then on.
// The zero value is empty.
type cache struct {
	views      catalog[string, view]
	topologies catalog[string, topology]
	terrains   catalog[terrainKey, terrain]
	crowds     catalog[string, crowd]
	matching   selector.Reverse[uint64] // The crowds that pick pods by label, by their place in the catalog.
	notes      cow.Table[classID, notes]
	open       bool   // Some crowd depends on the labels of namespaces.
	cells      int    // About how much the censuses take.
	edition    uint64 // Counts the changes that put plans out of date.
}

// notes are what the cache knows of one class.
type notes struct {
	crowds []*crowd
	plan   *plan
}

type catalog[K comparable, V any] struct {
	byKey map[K]*V
	all   []*V
}

func (c *catalog[K, V]) get(key K, build func() *V) *V {
	if c.byKey[key] == nil {
		if c.byKey == nil {
			c.byKey = map[K]*V{}
		}
		value := build()
		c.byKey[key], c.all = value, append(c.all, value)
	}
	return c.byKey[key]
}

// overgrown is also true once most crowds must be those of classes that have gone.
func (c *cache) overgrown(classes int) bool {
	return len(c.crowds.all) > spareCrowds+8*classes || len(c.views.all) > maxViews || len(c.terrains.all) > 4*maxViews || c.cells > maxCells
}

// grow makes room for one more slot.
func (c *cache) grow() {
	for _, v := range c.views.all {
		v.standings = append(v.standings, absent)
	}
	for _, t := range c.topologies.all {
		t.domains = append(t.domains, noDomain)
	}
}

// replaceNode changes the node in a slot, at a cost that does not grow with the number of nodes.
func (s *Scheduler) replaceNode(at slot, node *corev1.Node) {
	s.recount(at, -1)
	s.nodes.put(at, node)
	for _, t := range s.cache.topologies.all {
		t.locate(at, node)
		if len(t.ids) > 1024+2*len(s.nodes.loads) { // Most of its domains are gone.
			s.cache = cache{}
		}
	}
	for _, v := range s.cache.views.all {
		v.update(at, s.standingOf(v.spec, at))
	}
	s.recount(at, 1)
}

func (s *Scheduler) recount(at slot, sign int32) {
	for _, t := range s.cache.terrains.all {
		t.count(at, sign)
	}
	for _, id := range s.nodes.sites[at].residents {
		t := s.pods.At(id)
		s.cache.count(t.class, at, t.leaving, sign)
	}
}

// A standing is what a node's labels and taints mean to a pod.
type standing struct {
	cordoned, tainted, unselected, absent bool
	dislikes                              int32 // Untolerated PreferNoSchedule taints.
	preference                            int32
}

var absent = standing{absent: true}

func (s standing) open() bool { return !s.cordoned && !s.tainted && !s.unselected && !s.absent }

var cordon = corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}

func (s *Scheduler) standingOf(spec *corev1.PodSpec, at slot) standing {
	if !s.nodes.loads[at].exists {
		return absent
	}
	if s.nodes.loads[at].plain && len(spec.NodeSelector) == 0 && (spec.Affinity == nil || spec.Affinity.NodeAffinity == nil) {
		return standing{}
	}
	return assess(spec, s.nodes.sites[at].node)
}

// A view is the standing of every node, for all the pods that ask the same of labels and taints.
type view struct {
	spec      *corev1.PodSpec
	standings []standing
	open      []slot // In order.
	graded    int    // How many of the open nodes are preferred or disliked.
}

func (s *Scheduler) viewOf(c *class) *view {
	return s.cache.views.get(c.wishes, func() *view {
		v := &view{spec: c.spec, standings: slices.Repeat([]standing{absent}, len(s.nodes.loads)), open: make([]slot, 0, s.nodes.count)}
		// Comparing domains spares most nodes of a pod with a narrow selector a look at their labels.
		var domains []domain
		var wanted domain
		for key, value := range c.spec.NodeSelector {
			t := s.topologyOf(key)
			domains, wanted = t.domains, t.ids[value]
		}
		for at := range slot(len(v.standings)) {
			if l := &s.nodes.loads[at]; domains != nil && domains[at] != wanted && l.plain && l.exists {
				v.standings[at] = standing{unselected: true}
			} else {
				v.update(at, s.standingOf(c.spec, at))
			}
		}
		return v
	})
}

func (v *view) update(at slot, now standing) {
	was := v.standings[at]
	v.standings[at] = now
	if was.open() && was != (standing{}) {
		v.graded--
	}
	if now.open() && now != (standing{}) {
		v.graded++
	}
	switch last := len(v.open) - 1; {
	case was.open() == now.open():
	case last < 0 || v.open[last] < at:
		v.open = append(v.open, at)
	default:
		if i, found := slices.BinarySearch(v.open, at); found {
			v.open = slices.Delete(v.open, i, i+1)
		} else {
			v.open = slices.Insert(v.open, i, at)
		}
	}
}

// A domain numbers one value of a node label. The numbers depend on the cache's history, so only their equality may matter.
type domain int32

const noDomain domain = 0

// A topology is the domain of every node under one label.
type topology struct {
	key     string
	ids     map[string]domain
	domains []domain
}

func (s *Scheduler) topologyOf(key string) *topology {
	return s.cache.topologies.get(key, func() *topology {
		t := &topology{key, map[string]domain{}, make([]domain, len(s.nodes.sites))}
		for at, site := range s.nodes.sites {
			t.locate(slot(at), site.node)
		}
		return t
	})
}

func (t *topology) locate(at slot, node *corev1.Node) {
	if t.domains[at] = noDomain; node == nil {
		return
	}
	if value, ok := node.Labels[t.key]; ok {
		if t.ids[value] == noDomain {
			t.ids[value] = domain(len(t.ids) + 1)
		}
		t.domains[at] = t.ids[value]
	}
}
