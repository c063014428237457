package node

import (
	"cmp"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// The controller manager's defaults. A zone in which more than two nodes, and at
// least 55%, are not ready is more likely cut off than broken, so it slows down.
const (
	normalInterval   = 10 * time.Second
	slowInterval     = 100 * time.Second
	unhealthyPercent = 55
	largeZone        = 50

	excludeLabel = "node.kubernetes.io/exclude-disruption"
)

var (
	outageTainted = &journal.Reason{
		Name: "TaintForEviction", PlainText: true,
		Message: "Tainted node {name} with {text}:NoExecute", Why: "{0} of the {1} nodes in its zone are not ready, so one is tainted every {2}s",
	}
	zoneHalted = &journal.Reason{
		Name: "EvictionsHalted", Message: "Stopped evicting pods from node {name} and the rest of its zone",
		Why: "{0} of the {1} nodes there are not ready: at least 55% of a zone of at most 50",
	}
	allHalted = &journal.Reason{Name: "EvictionsHalted", Message: "Stopped evicting pods from node {name} and every other", Why: "no node is ready"}
)

// A census counts nodes, apart from those that are excluded by label.
type census struct{ total, unready int32 }

func (c *census) add(node *corev1.Node, n int32) {
	if _, excluded := node.Labels[excludeLabel]; !excluded {
		if c.total += n; readiness(node) != corev1.ConditionTrue {
			c.unready += n
		}
	}
}

func (c census) allDown() bool { return c.total > 0 && c.unready == c.total }

// interval returns the time between two NoExecute taints in a zone, or 0 if there are none.
func (c census) interval() time.Duration {
	switch {
	case c.allDown() || c.unready <= 2 || c.unready*100 < c.total*unhealthyPercent:
		return normalInterval
	case c.total > largeZone:
		return slowInterval
	default:
		return 0
	}
}

type zone struct {
	census
	nodes    int32
	interval time.Duration
	// open is the earliest time of the next taint.
	open time.Time
}

// A candidate is a node that is not ready and waits for its NoExecute taint.
type candidate struct {
	zone string
	due  time.Time
	node store.ID
}

func (c candidate) Less(other candidate) bool {
	return cmp.Or(cmp.Compare(c.zone, other.zone), c.due.Compare(other.due), cmp.Compare(c.node, other.node)) < 0
}

type zones struct {
	byName  cow.Map[string, zone]
	cluster census
	halted  bool
	// unwell holds the nodes that are NotReady or Unknown, with their place in line unless they are tainted.
	unwell cow.Table[store.ID, candidate]
	line   cow.Set[candidate]
}

func (z *zones) clone() zones {
	return zones{z.byName.Clone(), z.cluster, z.halted, z.unwell.Clone(), z.line.Clone()}
}

func zoneOf(node *corev1.Node) string {
	labels := node.Labels
	return cmp.Or(labels[corev1.LabelFailureDomainBetaRegion], labels[corev1.LabelTopologyRegion]) + "/" +
		cmp.Or(labels[corev1.LabelFailureDomainBetaZone], labels[corev1.LabelTopologyZone])
}

func (z *zones) count(node *corev1.Node, n int32) {
	name := zoneOf(node)
	counts, known := z.byName.Get(name)
	if !known {
		counts.interval = normalInterval
	}
	counts.add(node, n)
	z.cluster.add(node, n)
	if counts.nodes += n; counts.nodes == 0 {
		z.byName.Delete(name)
	} else {
		z.byName.Set(name, counts)
	}
}

// follow counts a change to a node, and reports whether the pace of evictions needs another look.
func (z *zones) follow(id store.ID, old, node *corev1.Node, now time.Time) bool {
	if node != nil {
		z.count(node, 1)
	}
	if old != nil {
		z.count(old, -1)
	}
	was, wasUnwell := z.unwell.Delete(id)
	z.line.Delete(was)
	if node != nil && outageKey(node) != "" {
		var place candidate
		if !slices.ContainsFunc(node.Spec.Taints, isOutage) {
			if place = (candidate{zoneOf(node), was.due, id}); was.node == 0 {
				place.due = now.Add(monitorPeriod)
			}
			z.line.Add(place)
		}
		z.unwell.Set(id, place)
	}
	return wasUnwell || z.unwell.Len() > 0
}

func (z *zones) first(name string) (candidate, bool) {
	for c := range z.line.From(candidate{zone: name}) {
		return c, c.zone == name
	}
	return candidate{}, false
}

// pace sets each zone's rate, and taints the nodes whose turn has come.
func (l *lifecycle) pace() (wake time.Time, err error) {
	z := &l.zones
	wasHalted := z.halted
	if z.halted = z.cluster.allDown(); z.halted && !wasHalted {
		for id := range z.unwell.All() {
			l.env.Enqueue(id)
		}
		for id := range z.unwell.All() {
			l.recordOn(id, allHalted.Note())
			break
		}
	}
	for _, name := range slices.Sorted(maps.Keys(maps.Collect(z.byName.All()))) {
		next, failure := l.paceZone(name)
		wake, err = controllers.Earliest(wake, next), cmp.Or(err, failure)
	}
	return wake, err
}

func (l *lifecycle) recordOn(id store.ID, note journal.Note) {
	entry, _ := l.env.Store().Get(id)
	l.env.Server.Record(entry.Ref, about(l.env, entry, note))
}

func (l *lifecycle) paceZone(name string) (wake time.Time, err error) {
	z, now := &l.zones, l.env.Now()
	state, _ := z.byName.Get(name)
	next, waiting := z.first(name)
	interval := state.census.interval()
	if z.halted {
		interval = 0
	}
	if interval != state.interval {
		// A zone that was waiting starts its wait again at the new rate.
		if state.interval == 0 || state.open.After(now) {
			state.open = now.Add(interval)
		}
		state.interval = interval
		if z.byName.Set(name, state); interval == 0 && waiting && !z.halted {
			l.recordOn(next.node, zoneHalted.Note(state.unready, state.total))
		}
	}
	if interval != 0 && waiting && !next.due.After(now) && !state.open.After(now) {
		state.open = now.Add(interval)
		z.byName.Set(name, state)
		err = l.taintForOutage(next.node, state)
		next, waiting = z.first(name)
	}
	switch {
	case interval == 0 || !waiting:
		return wake, err
	case next.due.After(state.open):
		return next.due, err
	default:
		return state.open, err
	}
}

func (l *lifecycle) taintForOutage(id store.ID, in zone) error {
	entry, _ := l.env.Store().Get(id)
	node := *entry.Object.(*corev1.Node)
	taint := corev1.Taint{Key: outageKey(&node), Effect: corev1.TaintEffectNoExecute, TimeAdded: ptr.To(l.env.Stamp())}
	node.Spec.Taints = append(slices.Clip(node.Spec.Taints), taint)
	o := about(l.env, entry, outageTainted.Text(taint.Key, in.unready, in.total, int32(in.interval.Seconds())))
	o.Cause = l.env.Server.Journal().Latest(id)
	_, err := l.env.Server.Update(id, &node, o)
	return err
}
