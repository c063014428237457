package scheduler

import (
	"cmp"
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	suits "github.com/kubetick/kubetick/internal/object/nodes"
	"github.com/kubetick/kubetick/internal/state/shortcut"
	"github.com/kubetick/kubetick/selector"
)

// A plan is a class's rules, tied to the views and censuses that answer them.
type plan struct {
	*class
	edition uint64
	view    *view // Nil for a class that names its one node, as a DaemonSet's pod does.

	bounds      []bound // In the order in which Kubernetes checks them.
	selfAffine  bool    // It meets its own required affinity.
	spreads     []spread
	needsLabels bool // A node that lacks a label of spreads scores 0 for them.
	pulls       []pull

	refusal refusal // The last, which holds until the scheduler's version moves.
}

// A bound is a hard limit on the pods that a census finds in a node's domain.
type bound struct {
	*census
	broken      verdict
	unlabeled   verdict // For a node that lacks the label.
	least, most int32
	// For a spread constraint, most follows from these.
	slack, minDomains int32
}

// A spread prefers the domains in which a census finds few pods.
type spread struct {
	*census
	maxSkew int32
}

// A pull adds its weight to a node for each pod that a census finds in its domain.
type pull struct {
	*census
	weight int32
}

// defaultSpreads are the constraints of a pod that has none.
var defaultSpreads = []corev1.TopologySpreadConstraint{
	{TopologyKey: corev1.LabelHostname, MaxSkew: 3},
	{TopologyKey: corev1.LabelTopologyZone, MaxSkew: 5},
}

func (s *Scheduler) planOf(c *class) *plan {
	if p := s.cache.notes.At(c.id).plan; p != nil && p.edition == s.cache.edition && shortcut.SchedulerCache.On() {
		return p
	}
	if s.cache.overgrown(s.classes.states.Len()) || !shortcut.SchedulerCache.On() {
		s.cache = cache{}
	}
	p := &plan{class: c, edition: s.cache.edition}
	if len(c.pins) != 1 || len(c.spec.TopologySpreadConstraints) > 0 {
		p.view = s.viewOf(c)
		s.planSpreading(p)
	}
	s.planAffinity(p)
	s.cache.notes.Edit(c.id).plan = p
	return p
}

func (s *Scheduler) planSpreading(p *plan) {
	given := p.spec.TopologySpreadConstraints
	if p.needsLabels = len(given) > 0; !p.needsLabels && !s.profile.BinPack {
		if siblings := s.peers.siblings(p.class); len(siblings) > 0 {
			crowd := s.crowdPickedBy(matcher{namespaces: []string{p.namespace}, labels: siblings})
			for i := range defaultSpreads {
				p.spreads = append(p.spreads, spread{s.censusOf(crowd, p.terrainFor(&defaultSpreads[i]), false), defaultSpreads[i].MaxSkew})
			}
		}
	}
	for i := range given {
		c := &given[i]
		picked := selector.FromLabelSelector(c.LabelSelector)
		slack := c.MaxSkew
		if picked.Matches(p.labels) {
			slack--
		}
		if len(picked) == 0 { // Kubernetes counts no pod for an empty selector.
			picked = selector.Nothing()
		}
		census := s.censusOf(s.crowdPickedBy(matcher{namespaces: []string{p.namespace}, labels: picked}), p.terrainFor(c), false)
		if c.WhenUnsatisfiable == corev1.ScheduleAnyway {
			p.spreads = append(p.spreads, spread{census, c.MaxSkew})
		} else {
			p.bounds = append(p.bounds, bound{census: census, broken: skewed, unlabeled: unlabeled, slack: slack, minDomains: ptr.Deref(c.MinDomains, 1)})
		}
	}
}

// terrainFor returns the nodes that count for a constraint: those that its
// policies include, and that have the labels of all the constraints as hard or soft as it.
func (p *plan) terrainFor(c *corev1.TopologySpreadConstraint) terrainKey {
	var also []string
	for _, other := range p.spec.TopologySpreadConstraints {
		if other.WhenUnsatisfiable == c.WhenUnsatisfiable && other.TopologyKey != c.TopologyKey {
			also = append(also, other.TopologyKey)
		}
	}
	selective := len(p.spec.NodeSelector) > 0 || suits.Required(p.spec) != nil
	key := terrainKey{
		key: c.TopologyKey, alsoKeys: strings.Join(also, " "),
		onlySelected: selective && ptr.Deref(c.NodeAffinityPolicy, "") != corev1.NodeInclusionPolicyIgnore,
		onlyTolerant: ptr.Deref(c.NodeTaintsPolicy, "") == corev1.NodeInclusionPolicyHonor,
	}
	if c.TopologyKey == corev1.LabelHostname && c.WhenUnsatisfiable != corev1.DoNotSchedule {
		return terrainKey{key: c.TopologyKey} // A score reads only the node itself.
	}
	if key.onlySelected || key.onlyTolerant {
		key.view = p.view
	}
	return key
}

func (s *Scheduler) planAffinity(p *plan) {
	count := func(c *crowd, t *term) *census { return s.censusOf(c, terrainKey{key: t.key}, true) }
	var needed []matcher // One pod must meet all the required terms.
	for i := range p.terms {
		if t := &p.terms[i]; t.required && !t.repels() {
			needed = append(needed, t.matcher)
		}
	}
	p.selfAffine = s.allPick(needed, p.class)
	for i := range p.terms {
		switch t := &p.terms[i]; {
		case t.repels():
			p.bounds = append(p.bounds, bound{census: count(s.crowdPickedBy(t.matcher), t), broken: repelling})
		case t.required:
			p.bounds = append(p.bounds, bound{census: count(s.crowdPickedBy(needed...), t), broken: lonely, unlabeled: lonely, most: math.MaxInt32})
		default:
			p.pulls = append(p.pulls, pull{count(s.crowdPickedBy(t.matcher), t), t.weight})
		}
	}
	for _, id := range reaching(&s.peers.matching, p.class) {
		switch t := s.peers.terms.At(id); {
		case !s.picks(&t.matcher, p.class):
		case t.repels():
			p.bounds = append(p.bounds, bound{census: count(s.crowdHolding(t), t), broken: repelled})
		default:
			p.pulls = append(p.pulls, pull{count(s.crowdHolding(t), t), t.weight})
		}
	}
	slices.SortStableFunc(p.bounds, func(a, b bound) int { return cmp.Compare(a.broken, b.broken) })
}

// refresh sets the bounds that depend on where pods are now.
func (p *plan) refresh() {
	// The first of some pods that want each other may go anywhere.
	first := p.selfAffine
	for i := range p.bounds {
		first = first && (p.bounds[i].broken != lonely || p.bounds[i].occupied == 0)
	}
	for i := range p.bounds {
		switch b := &p.bounds[i]; {
		case b.broken == lonely && first:
			b.least = 0
		case b.broken == lonely:
			b.least = 1
		case b.broken == skewed && b.terrain.domains < b.minDomains:
			b.most = b.slack
		case b.broken == skewed:
			b.most = int32(min(int64(b.census.least())+int64(b.slack), math.MaxInt32))
		}
	}
}
