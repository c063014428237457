package scenario

import (
	"fmt"
	"slices"
)

func (g *generator) workloadOperations(w *workload) []operation {
	if !w.exists {
		return []operation{{25, true, func() { g.recreate(w) }}}
	}
	batch, known := w.is(job, cronJob), !w.stuckByChance()
	previous := w.history[max(0, len(w.history)-2)]
	return append(g.podOperations(w), []operation{
		{6, w.is(deployment, statefulSet, replicaSet, replicationController), func() { g.scale(w) }},
		{9, w.kind != job, func() { g.update(w) }},
		{4, w.is(deployment, statefulSet, daemonSet) && len(w.history) > 1 && g.mayBecome(w, previous), func() {
			w.become(previous)
			revision := ""
			if w.kind != daemonSet { // Whose current version must be known.
				revision = g.sometimes(3, fmt.Sprint(" --to-revision=", 1+g.IntN(3)))
			}
			g.step("kubectl rollout undo %s%s", w.target(), revision)
		}},
		{map[bool]int{false: 3, true: 7}[w.paused], w.kind == deployment || batch, func() { g.togglePause(w) }},
		{1, w.kind == deployment, func() { g.patchSpec(w, g.strategy()) }},
		{2, w.kind == statefulSet && w.rolls, func() { g.patchSpec(w, w.updateStrategy(fmt.Sprint("partition: ", g.IntN(3)))) }},
		{1, w.kind == statefulSet, func() { g.patchSpec(w, fmt.Sprintf("ordinals: {start: %d}", g.IntN(3))) }},
		{5, w.kind == job, func() { g.patchSpec(w, fmt.Sprint("parallelism: ", g.parallelism(w))) }},
		{8, w.kind == cronJob && !w.frequent, func() {
			g.manifests++
			g.step("kubectl create job %s-run%d --from=%s", w.name, g.manifests, w.target())
		}},
		{2, w.is(deployment, cronJob), func() { g.deleteChild(w) }},
		{3, known, func() { g.delete(w, among(g, "Background", "Foreground", "Orphan", "Orphan")) }},
	}...)
}

func (g *generator) podOperations(w *workload) []operation {
	known := !w.stuckByChance()
	onPod := func(app, patch string) {
		g.step("choose P pod app=%s %d", app, g.IntN(6))
		g.step("patch pod/$P '{metadata: %s}'", patch)
	}
	return []operation{
		{3, known, func() {
			g.step("choose P pod app=%s %d", w.name, g.IntN(6))
			g.step("delete pod/$P %s", among(g, "Background", "Foreground"))
		}},
		{3, known && !w.hasStray && !w.hasClaims && !w.is(job, cronJob), func() {
			w.hasStray, g.fragile = true, true
			onPod(w.name, "{labels: {app: "+w.name+"-stray}}")
		}},
		{5, known && w.hasStray && g.mayShrink(w), func() { g.takeBack(w) }},
		{2, w.kind == job, func() { onPod(w.name, "{labels: {app: stray, batch.kubernetes.io/controller-uid: null}}") }},
		{6, w.kind == job || w.frequent, func() {
			onPod(w.name, fmt.Sprintf(`{annotations: {kubetick.io/run-for: 1s, kubetick.io/exit-code: "%d"}}`, among(g, 0, 0, 1)))
		}},
	}
}

func (g *generator) takeBack(w *workload) {
	w.hasStray = false
	g.step("choose P pod app=%s-stray 0", w.name)
	g.step("patch pod/$P '{metadata: {labels: {app: %s}}}'", w.name)
}

func (g *generator) patchSpec(w *workload, entry string) {
	g.step("patch %s '{spec: {%s}}'", w.target(), entry)
}

// mayShrink is false for a plain set that may have pods of two versions without a node, between which chance chooses.
func (g *generator) mayShrink(w *workload) bool {
	return !w.is(replicaSet, replicationController) || !w.mixed || !g.crowded
}

// mayBecome keeps a DaemonSet from sticking while a taint leaves it pods that it deletes and does not replace.
func (g *generator) mayBecome(w *workload, v version) bool {
	return w.kind != daemonSet || v.health == healthy || !slices.ContainsFunc(g.nodes, func(n *node) bool { return n.taint == "NoSchedule" })
}

func (g *generator) scale(w *workload) {
	most := map[string]int{deployment: 9, statefulSet: 4, replicaSet: 6, replicationController: 6}[w.kind]
	replicas := (w.replicas + 1 + g.IntN(most)) % (most + 1)
	if replicas < w.replicas && !g.mayShrink(w) {
		replicas = 0
	}
	w.replicas = replicas
	g.step("scale %s %d", w.target(), replicas)
}

// parallelism lowers a plain Job's to anything, but an Indexed one's only to 0, since chance picks the indexes to stop.
func (g *generator) parallelism(w *workload) int {
	n := (w.replicas + 1 + g.IntN(3)) % 4
	if w.indexed && n < w.replicas {
		n = 0
	}
	w.replicas = n
	return n
}

func (g *generator) nextVersion(w *workload) version {
	return among(g, slices.DeleteFunc(slices.Clone(w.versions), func(v version) bool { return v == w.current() || !g.mayBecome(w, v) })...)
}

func (g *generator) update(w *workload) {
	w.become(g.nextVersion(w))
	g.fragile = g.fragile || !w.is(deployment, daemonSet)
	g.patchSpec(w, g.template(w, true))
}

func (g *generator) togglePause(w *workload) {
	field := "suspend"
	if w.kind == deployment {
		field = "paused"
	}
	w.paused, g.fragile = !w.paused, true
	g.patchSpec(w, fmt.Sprintf("%s: %t", field, w.paused))
}

func (g *generator) deleteChild(w *workload) {
	kind := "replicaset"
	if w.kind == cronJob {
		kind = "job"
	}
	g.fragile = true
	g.step("choose C %s app=%s %d", kind, w.name, g.IntN(3))
	g.step("delete %s/$C %s", kind, among(g, "Background", "Foreground", "Orphan"))
}

func (g *generator) delete(w *workload, cascade string) {
	g.step("delete %s %s", w.target(), cascade)
	if w.exists = false; cascade == "Orphan" {
		g.fragile = true
	} else {
		w.history, w.mixed = []version{w.current()}, w.mixed && w.hasStray
	}
}

// recreate makes a workload again, to adopt whatever it left.
func (g *generator) recreate(w *workload) {
	if g.oneIn(2) || !g.mayBecome(w, w.current()) {
		w.become(g.nextVersion(w))
	}
	if w.kind == cronJob {
		w.name += "x" // An orphaned Job has the name of the next one only within the same minute.
	}
	g.create(w)
}
