package scheduler

import (
	"github.com/kubetick/kubetick/store"
)

// A Decision says what to do about one waiting pod.
type Decision struct {
	// Node is where to bind the pod, or empty if it fits nowhere.
	Node string
	// Compared is how many nodes were found to fit, and Nodes how many there are.
	Compared, Nodes int
	// Bindings are the pod's unbound claims, to be tied to that node first.
	Bindings []Binding

	// Message says why it fits nowhere, as the FailedScheduling event does.
	Message string
	// Nominated is what its status.nominatedNodeName should now be.
	Nominated string
	// Victims are the pods to evict from that node, and Displaced the waiting
	// pods of lower priority that lose their nomination to it.
	Victims, Displaced []store.ID
}

// A Binding gives a claim an existing volume or, if Volume is zero, asks for one to be made for the pod's node.
type Binding struct{ Claim, Volume store.ID }

// Decide tries a waiting pod, which ends its turn, and returns the zero Decision
// for any other. Tell the scheduler of what is then done before deciding again.
func (s *Scheduler) Decide(id store.ID) Decision {
	t, ok := s.pods.Get(id)
	if !ok || placed(t.pod) {
		return Decision{}
	}
	a := attempt{plan: s.planOf(t.class), s: s, podID: id, pod: t.pod}
	a.simple = len(a.ports)+len(a.others)+len(a.claims)+len(s.profile.Filters) == 0
	shared := t.node == noNode && len(s.profile.Filters) == 0
	if r, possible := a.prepare(); !possible {
		return s.refuse(id, r)
	}
	// Looking only where something changed keeps the cost of adding a node the same however many there are.
	line := s.queue.lines.At(t.line)
	if shared && len(line.hopes) > 0 && s.nodes.count > small && (a.patient || !s.outranksAny(a.class)) {
		return a.revisit(line)
	}
	if shared && a.refusal.Message != "" && a.refusal.version == s.version {
		return s.refuse(id, a.refusal)
	}
	if found := a.search(t.node); len(found) > 0 {
		return a.choose(found)
	}
	r := a.diagnose(t.node)
	if r.version = s.version; shared && r.Nominated == "" {
		a.refusal = r
	}
	return s.refuse(id, r)
}

func (a *attempt) choose(found []slot) Decision {
	s := a.s
	s.scratch.chosen = a.best(found)
	site := s.nodes.sites[s.scratch.chosen]
	s.dequeue(a.podID, s.pods.Edit(a.podID))
	return Decision{Node: site.name, Compared: len(found), Nodes: s.nodes.count, Bindings: a.volumes.bindings(&s.storage, site.node)}
}

// revisit tries the nodes that a line has hopes of. If none will do, its message stands.
func (a *attempt) revisit(l line) Decision {
	var found []slot
	for _, at := range l.hopes {
		if !a.s.nodes.loads[at].exists {
			continue
		}
		if v := a.verdictOn(at); v == fits {
			found = append(found, at)
		} else {
			l.blockers |= verdicts[v].by
		}
	}
	if len(found) > 0 {
		return a.choose(found)
	}
	return a.s.refuse(a.podID, refusal{Decision: Decision{Message: l.message}, blockers: l.blockers})
}

// prepare readies an attempt, or refuses a pod that no node need be tried for.
func (a *attempt) prepare() (r refusal, possible bool) {
	var obstacle string
	switch {
	case a.s.nodes.count == 0:
		return refusal{Decision: Decision{Message: "no nodes available to schedule pods"}, blockers: byAny}, false
	case a.pins != nil && len(a.pins) == 0:
		obstacle = "pod affinity terms conflict"
	case len(a.claims) > 0:
		a.volumes, obstacle = a.s.storage.needsOf(a.claims, a.maker)
	}
	if obstacle != "" {
		// Kubernetes does add the last two words, as the recording scheduler-refusals shows.
		r.Message, r.blockers, r.Nominated = unavailable(a.s.nodes.count, obstacle)+" not found", byVolumes, a.pod.Status.NominatedNodeName
		return r, false
	}
	a.refresh()
	return r, true
}

// search returns the nominated node if the pod fits there, and otherwise enough nodes that do.
func (a *attempt) search(nominated slot) []slot {
	found := a.s.scratch.found[:0]
	only := nominated
	if !a.accepts(only) && len(a.pins) == 1 {
		only, _ = a.s.nodes.find(a.pins[0])
	}
	if a.accepts(only) {
		found = append(found, only)
	} else if len(a.pins) != 1 {
		found = a.scan(found)
	}
	a.s.scratch.found = found
	return found
}

func (a *attempt) accepts(at slot) bool {
	return at != noNode && a.s.nodes.loads[at].exists && a.verdictOn(at) == fits
}

func (a *attempt) verdictOn(at slot) verdict {
	if v := a.barred(at); v != fits {
		return v
	}
	return a.judge(at, nil)
}

func (a *attempt) scan(found []slot) []slot {
	open, loads, enough := a.view.open, a.s.nodes.loads, a.enough()
	if len(open) == 0 {
		return found
	}
	i, step := a.s.cursor%len(open), a.s.scratch.stride(len(open))
	for left := len(open); left > 0 && len(found) < enough; left-- {
		at := open[i]
		if i += step; i >= len(open) {
			i -= len(open)
		}
		if l := &loads[at]; a.simple && !l.reserved {
			if l.holds(a.requested) && (len(a.bounds) == 0 || a.checkBounds(at) == fits) {
				found = append(found, at)
			}
		} else if a.judge(at, nil) == fits {
			found = append(found, at)
		}
	}
	if len(found) == enough {
		a.s.cursor = i
	}
	return found
}

// fewestCompared is how many nodes a search finds at the least before it stops, as in Kubernetes.
const fewestCompared = 100

func (a *attempt) enough() int {
	profile, nodes := &a.s.profile, a.s.nodes.count
	percent := min(profile.PercentageOfNodesToScore, 100)
	if percent <= 0 && (a.view.graded > 0 || len(a.pulls) > 0 || len(profile.Scorers) > 0 || profile.BinPack) {
		percent = max(5, 50-nodes/125)
	}
	return max(fewestCompared, nodes*max(percent, 0)/100)
}

// scratch is the memory that one decision leaves to the next.
type scratch struct {
	found       []slot
	chosen      slot // The next pod to arrive is likely to be here.
	totals, raw []int64
	crowding    []float64
	seen        []uint64 // For each domain, the last round in which it was.
	round       uint64
	of, step    int
}

// stride returns a step that visits all of n places, and spreads any run of them
// evenly, so that a search meets every zone whatever order the nodes came in.
func (s *scratch) stride(n int) int {
	if s.of != n {
		s.of, s.step = n, max(1, int(int64(n)*618_034/1_000_000)) // The golden section.
		for gcd(n, s.step) != 1 {
			s.step++
		}
	}
	return s.step
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
