package scheduler

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// A refusal is a decision against a pod, with the filters that stood in its way.
type refusal struct {
	Decision
	blockers filters
	version  uint64
}

// A tally counts nodes by why they refuse a pod.
type tally struct {
	verdicts [verdictCount]int
	short    []shortage
	texts    map[string]int
	hopeless bool // Whether no eviction can help on the last node that was added.
}

type shortage struct {
	name  corev1.ResourceName
	nodes int
}

func (t *tally) add(a *attempt, at slot, v verdict) {
	t.verdicts[v]++
	t.hopeless = !verdicts[v].curable
	switch v {
	case filtered:
		t.addText(a.reason, 1)
	case full:
		a.s.nodes.shortages(at, &a.demand, func(name corev1.ResourceName, wanted, _, allocatable int64) {
			t.hopeless = t.hopeless || wanted > allocatable && name != corev1.ResourcePods
			i := slices.IndexFunc(t.short, func(s shortage) bool { return s.name == name })
			if i < 0 {
				i, t.short = len(t.short), append(t.short, shortage{name: name})
			}
			t.short[i].nodes++
		})
	}
}

func (t *tally) addText(reason string, nodes int) {
	if t.texts == nil {
		t.texts = map[string]int{}
	}
	if nodes > 0 {
		t.texts[reason] += nodes
	}
}

// summary ends a tally, and returns its sentence and the filters in it.
func (t *tally) summary(nodes int) (message string, blockers filters) {
	for v, n := range t.verdicts {
		if n > 0 {
			blockers |= verdicts[v].by
			for _, reason := range verdicts[v].reasons {
				t.addText(reason, n)
			}
		}
	}
	for _, s := range t.short {
		if s.name == corev1.ResourcePods {
			t.addText("Too many pods", s.nodes)
		} else {
			t.addText("Insufficient "+string(s.name), s.nodes)
		}
	}
	var parts []string
	for reason, n := range t.texts {
		parts = append(parts, strconv.Itoa(n)+" "+reason)
	}
	slices.Sort(parts) // As text, so 10 comes before 9, as in Kubernetes.
	return unavailable(nodes, strings.Join(parts, ", ")), blockers
}

func unavailable(nodes int, why string) string {
	return fmt.Sprintf("0/%d nodes are available: %s.", nodes, why)
}

// diagnose explains why a pod fits on no node, and looks for pods to evict.
func (a *attempt) diagnose(nominated slot) (r refusal) {
	var why tally
	curable := a.s.scratch.found[:0]
	visit := func(at slot) {
		if v := a.barred(at); v != fits {
			why.verdicts[v]++
		} else if a.judge(at, &why); !why.hopeless {
			curable = append(curable, at)
		}
	}
	if a.pins == nil {
		for at := range a.s.nodes.loads {
			if a.s.nodes.loads[at].exists {
				visit(slot(at))
			}
		}
	} else {
		why.verdicts[unpinned] = a.s.nodes.count
		for _, name := range a.pins {
			if at, ok := a.s.nodes.find(name); ok {
				why.verdicts[unpinned]--
				visit(at)
			}
		}
	}
	a.s.scratch.found = curable
	r.Message, r.blockers = why.summary(a.s.nodes.count)
	if failure := a.preempt(&r, curable, nominated); failure != "" {
		r.Message += " no new claims to deallocate, preemption: " + failure
	}
	return r
}
