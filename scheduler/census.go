package scheduler

import (
	"slices"
	"strings"
)

// counts holds a number for each domain.
type counts []int32

func (c counts) at(d domain) int32 {
	if uint(d) < uint(len(c)) {
		return c[d]
	}
	return 0
}

// add changes one number and returns it. The first that lies beyond the end makes room for all the domains that are known.
func (c *counts) add(t *topology, d domain, n int32) int32 {
	if int(d) >= len(*c) {
		*c = append(*c, make(counts, len(t.ids)+1-len(*c))...)
	}
	(*c)[d] += n
	return (*c)[d]
}

// A terrainKey says which nodes count towards the domains of a label.
type terrainKey struct {
	key          string
	alsoKeys     string // Labels that a node must have as well, between spaces.
	view         *view
	onlySelected bool
	onlyTolerant bool
}

// A terrain is the nodes over which a rule counts pods.
type terrain struct {
	terrainKey
	topology *topology
	also     []*topology
	nodes    counts
	domains  int32 // How many have a node.
}

func (s *Scheduler) terrainOf(key terrainKey) *terrain {
	return s.cache.terrains.get(key, func() *terrain {
		t := &terrain{terrainKey: key, topology: s.topologyOf(key.key)}
		for other := range strings.FieldsSeq(key.alsoKeys) {
			t.also = append(t.also, s.topologyOf(other))
		}
		for at := range s.nodes.loads {
			t.count(slot(at), 1)
		}
		return t
	})
}

// domainOf returns a node's domain if the node counts.
func (t *terrain) domainOf(at slot) domain {
	if t.onlySelected && t.view.standings[at].unselected || t.onlyTolerant && t.view.standings[at].tainted {
		return noDomain
	}
	for _, other := range t.also {
		if other.domains[at] == noDomain {
			return noDomain
		}
	}
	return t.topology.domains[at]
}

func (t *terrain) count(at slot, sign int32) {
	if d := t.domainOf(at); d != noDomain {
		if now := t.nodes.add(t.topology, d, sign); now == 0 || now == sign {
			t.domains += sign
		}
	}
}

// A crowd is the classes that some matchers all pick, or else those that hold a term.
type crowd struct {
	matchers []matcher
	term     string // A signature.
	censuses []*census
}

func (s *Scheduler) crowdPickedBy(matchers ...matcher) *crowd {
	key := "picked by "
	for i := range matchers {
		key += matchers[i].text()
	}
	return s.cache.crowds.get(key, func() *crowd {
		s.cache.matching.Set(uint64(len(s.cache.crowds.all)), matchers[0].scope(), matchers[0].labels)
		s.cache.open = s.cache.open || slices.ContainsFunc(matchers, func(m matcher) bool { return m.open })
		return s.gather(&crowd{matchers: matchers})
	})
}

func (s *Scheduler) crowdHolding(t *term) *crowd {
	return s.cache.crowds.get(t.signature, func() *crowd { return s.gather(&crowd{term: t.signature}) })
}

func (s *Scheduler) gather(c *crowd) *crowd {
	s.eachClass(c, func(member classState) { s.cache.join(member.class, c) })
	return c
}

// eachClass visits a class once for each time that it is in a crowd, since it may hold a term twice.
func (s *Scheduler) eachClass(c *crowd, visit func(classState)) {
	if c.matchers == nil {
		held, _ := s.peers.termIDs.Get(c.term)
		for id := range s.peers.holders.Members(held) {
			member := s.classes.states.At(id)
			for i := range member.class.terms {
				if member.class.terms[i].signature == c.term {
					visit(member)
				}
			}
		}
		return
	}
	first := &c.matchers[0]
	candidates := s.classes.byLabels.Select(first.scope(), first.labels)
	if first.scope() == severalNamespaces {
		candidates = s.classes.byLabels.SelectAll(first.labels)
	}
	for id := range candidates {
		if member := s.classes.states.At(id); s.allPick(c.matchers, member.class) {
			visit(member)
		}
	}
}

func (c *cache) join(member *class, joined *crowd) {
	notes := c.notes.Edit(member.id)
	notes.crowds = append(notes.crowds, joined)
}

// addToCrowds puts a new class in the crowds that exist.
func (s *Scheduler) addToCrowds(c *class) {
	for _, at := range reaching(&s.cache.matching, c) {
		if crowd := s.cache.crowds.all[at]; s.allPick(crowd.matchers, c) {
			s.cache.join(c, crowd)
		}
	}
	for i := range c.terms {
		if crowd := s.cache.crowds.byKey[c.terms[i].signature]; crowd != nil {
			s.cache.join(c, crowd)
		}
	}
}

// count follows a pod onto a node, or with a sign of -1 off it.
func (c *cache) count(member *class, at slot, leaving bool, sign int32) {
	for _, crowd := range c.notes.At(member.id).crowds {
		for _, census := range crowd.censuses {
			census.count(at, leaving, sign)
		}
	}
}

// A census counts a crowd's placed pods in each domain of a terrain.
type census struct {
	terrain     *terrain
	withLeaving bool // Affinity counts terminating pods, and spreading does not.
	pods        counts
	occupied    int32   // How many domains have a pod.
	levels      []int32 // How many domains have 1 pod, 2 pods and so on.
	floor       int32   // The levels below this index are empty.
}

// censusOverhead is about what a census and its crowd take beside their counts, in cells.
const censusOverhead = 512

func (s *Scheduler) censusOf(c *crowd, over terrainKey, withLeaving bool) *census {
	terrain := s.terrainOf(over)
	for _, known := range c.censuses {
		if known.terrain == terrain && known.withLeaving == withLeaving {
			return known
		}
	}
	made := &census{terrain: terrain, withLeaving: withLeaving}
	s.eachClass(c, func(member classState) {
		for id := member.placed; id != 0; {
			t := s.pods.At(id)
			made.count(t.node, t.leaving, 1)
			id = t.next
		}
	})
	c.censuses = append(c.censuses, made)
	s.cache.cells += censusOverhead + len(terrain.topology.ids)
	return made
}

func (c *census) count(at slot, leaving bool, sign int32) {
	d := c.terrain.domainOf(at)
	if d == noDomain || leaving && !c.withLeaving {
		return
	}
	now := c.pods.add(c.terrain.topology, d, sign)
	c.shift(now-sign, -1)
	c.shift(now, 1)
}

// shift changes the number of domains that have so many pods.
func (c *census) shift(pods, n int32) {
	if pods == 0 {
		c.occupied -= n
		return
	}
	if int(pods) > len(c.levels) {
		c.levels = append(c.levels, 0)
	}
	c.levels[pods-1] += n
	c.floor = min(c.floor, pods-1)
}

// least returns the number of pods in the emptiest domain.
func (c *census) least() int32 {
	if c.occupied == 0 || c.occupied < c.terrain.domains {
		return 0
	}
	for c.levels[c.floor] == 0 {
		c.floor++
	}
	return c.floor + 1
}

func (c *census) domains() []domain { return c.terrain.topology.domains }
