// Package scenario writes random isolated cases, whose steady states Kubernetes determines.
//
// Kubernetes leaves three things to chance: the node that gets a pod, the pod that a
// shrinking set loses, and the nodes that a DaemonSet updates first. A scenario keeps
// them from mattering. Each pod template is tied to a rack, and pods are evicted from
// whole racks, or from one node only while any pod would come back as it was. The
// conditions under which each operation is offered do the rest.
//
// Resource requests, affinity, budgets and failing nodes are not covered.
//
// The package also writes the lives of random pods, for a real kubelet.
package scenario

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

const operations = 14

// Name returns the name of a seed's case, and of its namespace.
func Name(seed uint64) string { return fmt.Sprintf("seed%03d", seed) }

type generator struct {
	*rand.Rand
	name          string
	script, files strings.Builder
	manifests     int
	nodes         []*node
	workloads     []*workload
	// fragile is set once some pod, if evicted, might not come back as it was.
	fragile bool
	// crowded is set once pods may have had nowhere to go.
	crowded bool
}

// An operation writes its steps. It is offered in proportion to its weight, if it is possible.
type operation struct {
	weight   int
	possible bool
	write    func()
}

// Generate returns the case of a seed. Any eight seeds in a row begin with every sort of workload.
func Generate(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), name: Name(seed)}
	g.step("# The random scenario of seed %d.", seed)
	g.step("isolate %s", g.name)
	g.addNodes()
	g.workloads = []*workload{g.newWorkload(sorts[seed%uint64(len(sorts))], "one")}
	if g.oneIn(2) {
		g.workloads = append(g.workloads, g.newWorkload(among(g, sorts...), "two"))
	}
	for _, w := range g.workloads {
		g.create(w)
	}
	g.step("settle")
	for range operations {
		offered := g.nodeOperations()
		for _, w := range g.workloads {
			offered = append(offered, g.workloadOperations(w)...)
		}
		var lots []func()
		for _, o := range offered {
			if o.possible {
				lots = append(lots, slices.Repeat([]func(){o.write}, o.weight)...)
			}
		}
		among(g, lots...)()
		g.step("settle")
	}
	return g.script.String() + g.files.String()
}

func (g *generator) step(format string, args ...any) { fmt.Fprintf(&g.script, format+"\n", args...) }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func among[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// sometimes returns text once in n times.
func (g *generator) sometimes(n int, text string) string {
	if g.oneIn(n) {
		return text
	}
	return ""
}

// flow joins the entries that are not empty as a mapping in YAML's flow style.
func flow(entries ...string) string {
	return "{" + strings.Join(slices.DeleteFunc(entries, func(entry string) bool { return entry == "" }), ", ") + "}"
}
