package saved

import (
	"time"

	"github.com/kubetick/kubetick/store"
)

type v1Lifecycle struct {
	SilentSince v1Table[time.Time]
	Zones       struct {
		ByName v1Map[struct {
			Interval time.Duration
			Open     time.Time
		}]
		Halted bool
		Line   []struct {
			Due  time.Time
			Node store.ID
		}
	}
}

func (m *migration) lifecycle(from *v1Lifecycle) {
	to := &m.NodeLifecycle
	to.SilentSince, to.Halted = moments(from.SilentSince), from.Zones.Halted
	for _, c := range from.Zones.Line {
		to.TaintDue = append(to.TaintDue, Moment{c.Node, c.Due})
	}
	for _, z := range from.Zones.ByName {
		to.Zones = append(to.Zones, Zone{z.Key, z.Value.Interval, z.Value.Open})
	}
}

type v1PodGC struct {
	Missing v1Map[struct {
		Until time.Time
		Cause *v1Record
	}]
	Stuck   v1IDs
	SweepAt time.Time
}

func (m *migration) podGC(from *v1PodGC) {
	m.PodGC = PodGC{SweepAt: from.SweepAt, Stuck: keys(from.Stuck)}
	for _, node := range from.Missing {
		m.PodGC.MissingNodes = append(m.PodGC.MissingNodes, MissingNode{node.Key, node.Value.Until, m.cause(node.Value.Cause)})
	}
}

type v1Drainer struct {
	Nodes v1Table[struct {
		Options struct {
			Force, EmptyDir bool
			AtOnce          int
		}
		Line  uint64
		Phase uint8
	}]
	Lines    []v1Pair[uint64, []store.ID]
	LastLine uint64
	Leavers  v1Table[struct {
		Node    store.ID
		Spot    v1Spot
		Tried   time.Time
		Refusal string
		Settled bool
	}]
	Parked []v1Spot
}

type v1Spot struct {
	Group struct {
		Budget store.ID
		Ready  bool
	}
	Pod store.ID
}

func (m *migration) drains(from *v1Drainer) {
	to, parked := &m.Drains, map[v1Spot]bool{}
	to.LastCall, to.Calls = from.LastLine, each(from.Lines, func(call uint64, nodes []store.ID) DrainCall { return DrainCall{call, nodes} })
	for _, node := range from.Nodes {
		n := node.Value
		to.Nodes = append(to.Nodes, DrainedNode{node.Key, n.Line, DrainPhases[int(n.Phase)%len(DrainPhases)], n.Options.Force, n.Options.EmptyDir, n.Options.AtOnce, 0})
	}
	for _, spot := range from.Parked {
		parked[spot] = true
	}
	for _, pod := range from.Leavers {
		l := pod.Value
		to.Pods = append(to.Pods, DrainedPod{pod.Key, l.Node, l.Tried, l.Refusal, l.Settled, l.Spot.Group.Budget, l.Spot.Group.Ready, parked[l.Spot]})
	}
}
