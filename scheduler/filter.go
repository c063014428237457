package scheduler

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/store"
)

// filters is a set of the kinds of rule that can keep a pod off a node.
type filters uint16 // In the order of [saved.Obstacles].

const (
	byTaints filters = 1 << iota
	bySelector
	byPorts
	byRoom
	byVolumes
	bySpread
	byAffinity
	byAntiAffinity
	byUser

	byPeers = bySpread | byAffinity | byAntiAffinity
	byAny   = byUser<<1 - 1
)

// A verdict is the first rule that keeps a pod off a node.
type verdict uint8

const (
	fits verdict = iota
	unpinned
	cordoned
	tainted
	unselected
	portTaken
	full
	claimInUse
	volumeElsewhere
	noVolume
	volumeElsewhereAndNoVolume
	wrongZone
	unlabeled
	skewed
	lonely
	repelling
	repelled
	filtered
	verdictCount
)

const (
	elsewhereText = "node(s) didn't match PersistentVolume's node affinity"
	noVolumeText  = "node(s) didn't find available persistent volumes to bind"
)

// verdicts gives Kubernetes' words, and whether evicting pods from the node might help.
var verdicts = [verdictCount]struct {
	by      filters
	curable bool
	reasons []string
}{
	unpinned:                   {bySelector, false, []string{"node(s) didn't satisfy plugin(s) [NodeAffinity]"}},
	cordoned:                   {byTaints, false, []string{"node(s) were unschedulable"}},
	tainted:                    {byTaints, false, []string{"node(s) had untolerated taint(s)"}},
	unselected:                 {bySelector, false, []string{"node(s) didn't match Pod's node affinity/selector"}},
	portTaken:                  {byPorts, true, []string{"node(s) didn't have free ports for the requested pod ports"}},
	full:                       {byRoom, true, nil},
	claimInUse:                 {byVolumes, true, []string{"node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod"}},
	volumeElsewhere:            {byVolumes, false, []string{elsewhereText}},
	noVolume:                   {byVolumes, false, []string{noVolumeText}},
	volumeElsewhereAndNoVolume: {byVolumes, false, []string{elsewhereText, noVolumeText}},
	wrongZone:                  {byVolumes, false, []string{"node(s) had no available volume zone"}},
	unlabeled:                  {bySpread, false, []string{"node(s) didn't match pod topology spread constraints (missing required label)"}},
	skewed:                     {bySpread, true, []string{"node(s) didn't match pod topology spread constraints"}},
	lonely:                     {byAffinity, false, []string{"node(s) didn't match pod affinity rules"}},
	repelling:                  {byAntiAffinity, true, []string{"node(s) didn't match pod anti-affinity rules"}},
	repelled:                   {byAntiAffinity, true, []string{"node(s) didn't satisfy existing pods anti-affinity rules"}},
	filtered:                   {byUser, true, nil},
}

// An attempt is one try at placing one pod.
type attempt struct {
	*plan
	s       *Scheduler
	podID   store.ID
	pod     *corev1.Pod
	copied  *corev1.Pod // For users' functions.
	volumes needs
	// Only ports, other resources, volumes and users' filters make a check read more than the node's load.
	simple bool
	reason string // The last that a user's filter gave.
}

func (a *attempt) usersPod() *corev1.Pod {
	if a.copied == nil {
		a.copied = a.pod.DeepCopy()
	}
	return a.copied
}

// barred returns what keeps the pod off a node whatever else is on it.
func (a *attempt) barred(at slot) verdict {
	if a.pins != nil && !slices.Contains(a.pins, a.s.nodes.sites[at].name) {
		return unpinned
	}
	var s standing
	if a.view != nil {
		s = a.view.standings[at]
	} else {
		s = a.s.standingOf(a.spec, at)
	}
	switch {
	case s.cordoned:
		return cordoned
	case s.tainted:
		return tainted
	case s.unselected:
		return unselected
	default:
		return fits
	}
}

// judge checks a node that is not barred. The pod must fit both with and without the nominees that it may not displace.
func (a *attempt) judge(at slot, tally *tally) verdict {
	if a.s.nodes.loads[at].reserved {
		a.weighNominees(at, 1)
		v := a.checkAndTally(at, tally)
		if a.weighNominees(at, -1); v != fits {
			return v
		}
	}
	return a.checkAndTally(at, tally)
}

func (a *attempt) checkAndTally(at slot, tally *tally) verdict {
	v := a.check(at)
	if tally != nil && v != fits {
		tally.add(a, at, v)
	}
	return v
}

func (a *attempt) weighNominees(at slot, sign int32) {
	for _, id := range a.s.nodes.sites[at].nominees {
		if t := a.s.pods.At(id); id != a.podID && t.class.priority >= a.priority {
			a.s.weigh(&t, sign)
		}
	}
	a.refresh()
}

func (a *attempt) check(at slot) verdict {
	if len(a.ports) > 0 && clash(a.ports, a.s.nodes.sites[at].ports) {
		return portTaken
	}
	if !a.s.nodes.holds(at, &a.demand) {
		return full
	}
	if len(a.claims) > 0 {
		if v := a.volumes.check(&a.s.storage, a.s.nodes.sites[at].node); v != fits {
			return v
		}
	}
	if v := a.checkBounds(at); v != fits {
		return v
	}
	for _, filter := range a.s.profile.Filters {
		if a.reason = filter(a.usersPod(), Node{a.s, at}); a.reason != "" {
			return filtered
		}
	}
	return fits
}

func (l *load) holds(wanted pair) bool {
	return l.pods < l.maxPods &&
		(wanted.cpu <= l.allocatable.cpu-l.requested.cpu || wanted.cpu == 0) &&
		(wanted.memory <= l.allocatable.memory-l.requested.memory || wanted.memory == 0)
}

func (n *nodes) holds(at slot, d *demand) bool {
	for _, other := range d.others {
		if requested, allocatable := n.usage(at, other.name); other.value > allocatable-requested {
			return false
		}
	}
	return n.loads[at].holds(d.requested)
}

// shortages visits each resource of which a node has too little left for a pod, in Kubernetes' order.
func (n *nodes) shortages(at slot, d *demand, visit func(name corev1.ResourceName, wanted, requested, allocatable int64)) {
	try := func(name corev1.ResourceName, wanted int64) {
		if requested, allocatable := n.usage(at, name); wanted > 0 && wanted > allocatable-requested {
			visit(name, wanted, requested, allocatable)
		}
	}
	try(corev1.ResourcePods, 1)
	try(corev1.ResourceCPU, d.requested.cpu)
	try(corev1.ResourceMemory, d.requested.memory)
	for _, other := range d.others {
		try(other.name, other.value)
	}
}

func (p *plan) checkBounds(at slot) verdict {
	for i := range p.bounds {
		b := &p.bounds[i]
		if d := b.domains()[at]; d == noDomain {
			if b.unlabeled != fits {
				return b.unlabeled
			}
		} else if n := b.pods.at(d); n < b.least || n > b.most {
			return b.broken
		}
	}
	return fits
}
