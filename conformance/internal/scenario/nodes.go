package scenario

import (
	"slices"
	"strings"

	"github.com/kubetick/kubetick/conformance/internal/play"
)

const (
	taintKey = "hold"
	// daemonLabel is on the nodes that DaemonSets may use.
	daemonLabel = "daemons"
)

type node struct {
	name, rack        string
	taint             string // The effect.
	cordoned, daemons bool
}

func (n *node) closed() bool { return n.cordoned || n.taint != "" }

func (g *generator) addNodes() {
	g.step("nodes 2 %s=a %s=on", play.RackLabel, daemonLabel)
	g.step("nodes 1 %s=b %s=on", play.RackLabel, daemonLabel)
	g.nodes = []*node{{name: "node-1", rack: "a", daemons: true}, {name: "node-2", rack: "a", daemons: true}, {name: "node-3", rack: "b", daemons: true}}
}

func (g *generator) nodesWhere(test func(*node) bool) []*node {
	return slices.DeleteFunc(slices.Clone(g.nodes), func(n *node) bool { return !test(n) })
}

func names(nodes []*node) (text string) {
	for _, n := range nodes {
		text += " " + n.name
	}
	return strings.TrimSpace(text)
}

func (g *generator) nodeOperations() []operation {
	n := among(g, g.nodes...)
	rack := g.nodesWhere(func(other *node) bool { return other.rack == n.rack })
	evicted := rack
	if !g.fragile && slices.ContainsFunc(rack, func(other *node) bool { return other != n && !other.closed() }) && !g.oneIn(3) {
		evicted = []*node{n}
	}
	barred, closed := among(g, rack, []*node{n}), g.nodesWhere((*node).closed)
	if !slices.ContainsFunc(g.nodesWhere(func(n *node) bool { return n.rack == "a" }), func(n *node) bool { return !n.closed() }) || g.nodes[2].closed() {
		g.crowded = true
	}
	hasDaemons := slices.ContainsFunc(g.workloads, func(w *workload) bool { return w.kind == daemonSet })
	// A DaemonSet's update that has stuck has done so on nodes that chance picked.
	known := !slices.ContainsFunc(g.workloads, (*workload).stuckByChance)
	untainted := !slices.ContainsFunc(rack, func(n *node) bool { return n.taint != "" })
	return []operation{
		{1, known && untainted, func() { g.taint(barred, "NoSchedule") }},
		{2, known && untainted, func() { g.taint(evicted, "NoExecute") }},
		{1, !n.cordoned, func() { g.cordon(barred, true) }},
		{2, true, func() {
			g.step("drain %s", names(evicted))
			for _, n := range evicted {
				n.cordoned = true
			}
		}},
		{4 * len(closed), known || len(g.nodesWhere(func(n *node) bool { return n.taint != "" })) == 0, func() { g.reopen(among(g, closed...)) }},
		{3, known && hasDaemons, func() {
			n.daemons = !n.daemons
			g.step("patch node/%s '{metadata: {labels: {%s: %s}}}'", n.name, daemonLabel, map[bool]string{true: `"on"`, false: "null"}[n.daemons])
		}},
	}
}

func (g *generator) taint(nodes []*node, effect string) {
	g.step("taint %s:%s %s", taintKey, effect, names(nodes))
	for _, n := range nodes {
		n.taint = effect
	}
}

func (g *generator) cordon(nodes []*node, cordoned bool) {
	for _, n := range nodes {
		n.cordoned = cordoned
		g.step("patch node/%s '{spec: {unschedulable: %t}}'", n.name, cordoned)
	}
}

func (g *generator) reopen(n *node) {
	if n.taint != "" {
		g.step("taint %s:%s- %s", taintKey, n.taint, n.name)
		n.taint = ""
	}
	if n.cordoned {
		g.cordon([]*node{n}, false)
	}
}
