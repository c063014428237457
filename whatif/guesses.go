package whatif

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/store"
)

// A Guess is something that the input did not say, and that the result rests on.
type Guess struct {
	// Targets are the workloads or Services that it touched, and none if it is about the whole cluster.
	Targets []string `json:"targets,omitempty"`
	Guess   string   `json:"guess"`
	// Instead says how to replace the guess with a fact.
	Instead string `json:"instead"`
}

// namedTargets is how many of a guess's targets its text names.
const namedTargets = 3

// String writes the guess as one line.
func (g Guess) String() string {
	text, named := g.Guess+" ("+g.Instead+")", g.Targets[:min(len(g.Targets), namedTargets)]
	switch more := len(g.Targets) - len(named); {
	case more > 0:
		return fmt.Sprintf("%s and %d more: %s", strings.Join(named, ", "), more, text)
	case len(named) > 0:
		return strings.Join(named, ", ") + ": " + text
	}
	return text
}

// doubts is the part of a tally that says what was guessed.
type doubts struct {
	ofPods handle.Guesses
	// sizeGuessed says that the owner states no size, and is taken to want the most pods that it has had.
	sizeGuessed bool
	// startedAgain says that a pod or a container has started since the workload was whole.
	startedAgain bool
}

var workloadGuesses = []struct {
	guess, instead string
	touches        func(*tally) bool
}{
	{"runs take 1 s", "set kubetick.io/run-for", func(t *tally) bool { return t.ofPods&handle.RunGuessed != 0 }},
	{"init containers take 1 s", "give them runFor in a behave rule", func(t *tally) bool { return t.ofPods&handle.InitGuessed != 0 }},
	{"a new program answers at once", "set kubetick.io/answer-after", func(t *tally) bool {
		return t.ofPods&handle.AnswerGuessed != 0 && t.startedAgain && !t.isBatch()
	}},
	{"ready-after stands in for a probe that it lacks", "add a readiness probe, or use kubetick.io/answer-after", func(t *tally) bool { return t.ofPods&handle.ProbeGuessed != 0 }},
	{"what cannot be read of a hook takes no time", "write its time as a sleep", func(t *tally) bool { return t.ofPods&handle.HookGuessed != 0 }},
	{"no loop replaces its pods", "add its operator as a loop, or apply the new pods", func(t *tally) bool { return t.kind == nil && t.lowest < 100 }},
	{"it wants the most pods that it has had", "give it spec.replicas", func(t *tally) bool { return t.sizeGuessed && t.lowest < 100 }},
}

type guessList []Guess

func (l *guessList) add(guess, instead, namespace, target string) {
	at := slices.IndexFunc(*l, func(g Guess) bool { return g.Guess == guess })
	if at < 0 {
		at, *l = len(*l), append(*l, Guess{Guess: guess, Instead: instead})
	}
	if target != "" {
		(*l)[at].Targets = append((*l)[at].Targets, Workload{Namespace: namespace, Target: target}.title())
	}
}

// guesses lists what has touched the readings of a meter that has been read.
func (m *Meter) guesses() []Guess {
	var list guessList
	for _, g := range workloadGuesses {
		for id := range tallyID(m.tallies.Len()) {
			if t := m.tallies.Edit(id + 1); g.touches(t) {
				list.add(g.guess, g.instead, t.namespace, t.target)
			}
		}
	}
	for _, s := range m.traffic.services.All() {
		if s.measured && s.wasDeaf {
			list.add("nothing listens on a target port that no container declares", "list it in the container's ports", s.namespace, s.target)
		}
		if s.measured && s.wasLate && !m.traffic.delayGiven {
			list.add("endpoints reach the proxies after 1 s", "set a scenario's endpointDelay", s.namespace, s.target)
		}
	}
	for entry := range m.server.Store().Select(store.Query{Collection: api.HorizontalPodAutoscalers.Collection}) {
		if target, idle := m.lacksLoad(entry.Object.(*autoscalingv2.HorizontalPodAutoscaler)); idle {
			list.add("its autoscaler sees no load", "give it one with the action load, or kubetick.io/cpu", entry.Namespace, target)
		}
	}
	if kubelet := m.loops.Kubelet; m.drains.ever && kubelet != nil && kubelet.DumpLacks(api.PodDisruptionBudgets) && !m.has(api.PodDisruptionBudgets) {
		list.add("the dump has no budgets, so none held this drain", "add poddisruptionbudgets to the dump", "", "")
	}
	for _, g := range list {
		slices.Sort(g.Targets)
	}
	return list
}

func (m *Meter) has(kind *api.Kind) bool {
	for range m.server.Store().Select(store.Query{Collection: kind.Collection}) {
		return true
	}
	return false
}

// lacksLoad reports whether an autoscaler reads only resources, and its target's pods were given none of those.
func (m *Meter) lacksLoad(hpa *autoscalingv2.HorizontalPodAutoscaler) (target string, lacks bool) {
	target = strings.ToLower(hpa.Spec.ScaleTargetRef.Kind) + "/" + hpa.Spec.ScaleTargetRef.Name
	id, _ := m.byName.Get(hpa.Namespace + "/" + target)
	workload := m.tallies.At(id).object
	if workload == nil {
		return target, false
	}
	template, _, _ := api.PodTemplate(workload)
	pod := &corev1.Pod{ObjectMeta: *template}
	pod.Namespace = hpa.Namespace
	return target, !slices.ContainsFunc(hpa.Spec.Metrics, func(metric autoscalingv2.MetricSpec) bool {
		return metric.Resource == nil || m.traffic.loads.Given(pod, string(metric.Resource.Name))
	})
}

// defaultNodes is the guess of a run that named no nodes, if any pod had to wait for one.
func defaultNodes(workloads []Workload) []Guess {
	if !slices.ContainsFunc(workloads, func(w Workload) bool {
		pending, _ := w.Reading(TimePending)
		return pending.Value > 0
	}) {
		return nil
	}
	return []Guess{{Guess: "the cluster has 3 nodes of 4 CPUs and 16Gi", Instead: "describe yours under nodes, or start from a dump"}}
}

// WriteGuesses writes the guesses after a blank line, or nothing if there are none.
func (o Outcome) WriteGuesses(w io.Writer) error {
	p := printer{bufio.NewWriter(w)}
	writeGuesses(p, []Outcome{o})
	return p.Flush()
}

// writeGuesses lists those of several outcomes, each once.
func writeGuesses(p printer, outcomes []Outcome) {
	var all []Guess
	for _, o := range outcomes {
		for _, g := range o.Guesses {
			if at := slices.IndexFunc(all, func(other Guess) bool { return other.Guess == g.Guess }); at < 0 {
				all = append(all, g)
			} else if !slices.Equal(all[at].Targets, g.Targets) {
				all[at].Targets = slices.Compact(slices.Sorted(slices.Values(slices.Concat(all[at].Targets, g.Targets))))
			}
		}
	}
	if len(all) > 0 {
		p.line("")
		p.line("Guesses:")
	}
	for _, g := range all {
		p.line("  %s", g)
	}
}
