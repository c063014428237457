package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubetick/kubetick/conformance/internal/play"
)

const (
	deployment            = "Deployment"
	replicaSet            = "ReplicaSet"
	replicationController = "ReplicationController"
	daemonSet             = "DaemonSet"
	statefulSet           = "StatefulSet"
	job                   = "Job"
	cronJob               = "CronJob"
)

// sorts has Deployments twice, since they have the most to go wrong.
var sorts = []string{deployment, statefulSet, daemonSet, job, deployment, replicaSet, replicationController, cronJob}

// Each way to be unhealthy is an annotation.
const (
	healthy    = ""
	neverReady = "kubetick.io/ready-after: never"
	unpullable = "kubetick.io/pull: fail"
)

// A version is one of a workload's pod templates.
type version struct{ image, health, rack string }

// A workload is what the generator knows of one without playing the case.
type workload struct {
	kind, name string
	versions   []version
	// history has the versions that it has had, the current one last.
	history []version
	// spec and podSpec are settings that never change, and annotations those of the pods.
	spec, podSpec, annotations []string
	replicas                   int

	exists, paused, hasStray bool
	// mixed is set once its pods may have different templates.
	mixed bool
	// rolls is set for a DaemonSet or StatefulSet that is not OnDelete.
	rolls, hasClaims, indexed bool
	// frequent is set for a CronJob that starts a Job within seconds. Any other starts none by itself.
	frequent bool
}

func (w *workload) is(kinds ...string) bool { return slices.Contains(kinds, w.kind) }
func (w *workload) target() string          { return strings.ToLower(w.kind) + "/" + w.name }
func (w *workload) current() version        { return w.history[len(w.history)-1] }

func (w *workload) stuckByChance() bool {
	return w.kind == daemonSet && w.exists && w.rolls && w.mixed && w.current().health != healthy
}

func (w *workload) become(v version) {
	w.mixed = w.mixed || len(w.history) > 0 && v != w.current()
	w.history = append(slices.DeleteFunc(w.history, func(old version) bool { return old == v }), v)
}

func (g *generator) newWorkload(kind, name string) *workload {
	w := &workload{kind: kind, name: name, replicas: 1 + g.IntN(5), rolls: !g.oneIn(4)}
	rack, healths := among(g, "a", "a", "b"), []string{healthy, neverReady, unpullable}
	// A plain set's versions differ in health, which decides the pods that it loses.
	if !w.is(replicaSet, replicationController) {
		healths = append(healths, healthy, healthy)
	}
	for i, health := range healths {
		w.versions = append(w.versions, version{fmt.Sprintf("%s:v%d", name, i+1), health, rack})
	}
	if w.is(deployment, statefulSet) && g.oneIn(2) {
		w.versions[len(healths)-1].rack = among(g, "a", "b")
	}
	w.become(among(g, w.versions[0], w.versions[0], w.versions[0], among(g, w.versions...)))
	w.podSpec = []string{g.sometimes(5, "tolerations: [{key: "+taintKey+", operator: Exists}]")}
	w.annotations = []string{g.sometimes(3, "kubetick.io/stop-after: 1s")}
	if !w.is(job, cronJob) {
		w.spec = []string{g.sometimes(5, "minReadySeconds: 2")}
	}
	switch kind {
	case deployment:
		w.replicas += g.IntN(3)
		w.spec = append(w.spec, g.strategy(), g.sometimes(2, fmt.Sprint("revisionHistoryLimit: ", g.IntN(3))),
			"progressDeadlineSeconds: "+among(g, "10", "86400", "86400", "86400"))
	case daemonSet:
		w.spec = append(w.spec, g.sometimes(3, "revisionHistoryLimit: 1"), w.updateStrategy(among(g,
			"maxUnavailable: 1", "maxUnavailable: 2", "maxUnavailable: 50%", "maxUnavailable: 0, maxSurge: 1", "maxUnavailable: 0, maxSurge: 40%")))
	case statefulSet:
		g.shapeStatefulSet(w)
	case job:
		g.shapeJob(w)
	case cronJob:
		w.frequent, w.replicas = g.oneIn(2), 1
		w.podSpec = append(w.podSpec, "restartPolicy: Never")
		if w.frequent {
			w.annotations = append(w.annotations, "kubetick.io/run-for: never")
			w.spec = []string{`schedule: "@every 2s"`, "concurrencyPolicy: Forbid"}
		} else {
			w.spec = []string{`schedule: "0 0 29 2 *"`, fmt.Sprint("successfulJobsHistoryLimit: ", g.IntN(3)), fmt.Sprint("failedJobsHistoryLimit: ", g.IntN(2))}
		}
	}
	g.fragile = g.fragile || w.is(job, cronJob)
	return w
}

func (g *generator) strategy() string {
	if g.oneIn(3) {
		return "strategy: {type: Recreate, rollingUpdate: null}"
	}
	surge, unavailable := among(g, "0", "1", "2", "25%", "50%", "100%"), among(g, "0", "1", "2", "25%", "50%", "100%")
	if surge == "0" && unavailable == "0" {
		unavailable = "10%"
	}
	return fmt.Sprintf("strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: %s, maxUnavailable: %s}}", surge, unavailable)
}

func (w *workload) updateStrategy(rolling string) string {
	if !w.rolls {
		return "updateStrategy: {type: OnDelete}"
	}
	return "updateStrategy: {type: RollingUpdate, rollingUpdate: {" + rolling + "}}"
}

func (g *generator) shapeStatefulSet(w *workload) {
	w.replicas, w.hasClaims = min(w.replicas, 4), g.oneIn(3)
	// Pods that are evicted together must all be stopping before one has gone, or their order would matter.
	w.annotations = []string{"kubetick.io/stop-after: 2s"}
	w.spec = append(w.spec, "serviceName: "+w.name, g.sometimes(2, "podManagementPolicy: Parallel"), g.sometimes(5, "ordinals: {start: 2}"),
		g.sometimes(3, fmt.Sprint("revisionHistoryLimit: ", g.IntN(2))), w.updateStrategy(fmt.Sprint("partition: ", among(g, 0, 0, 1, 2))))
	if w.hasClaims {
		w.spec = append(w.spec, "volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]",
			fmt.Sprintf("persistentVolumeClaimRetentionPolicy: {whenDeleted: %s, whenScaled: %s}", among(g, "Retain", "Delete"), among(g, "Retain", "Delete")))
	}
}

// shapeJob keeps the limit on failures low, so that no delay is longer than 20 s.
func (g *generator) shapeJob(w *workload) {
	w.replicas, w.indexed = 1+g.IntN(3), g.oneIn(2)
	w.podSpec = append(w.podSpec, "restartPolicy: Never")
	if !g.oneIn(5) {
		w.annotations = append(w.annotations, "kubetick.io/run-for: never")
	}
	limit := fmt.Sprint("backoffLimit: ", among(g, 0, 1, 2, 2))
	if w.indexed && g.oneIn(3) {
		limit = fmt.Sprint("backoffLimitPerIndex: ", g.IntN(2))
	}
	w.spec = []string{limit, g.sometimes(3, "podReplacementPolicy: Failed"), g.sometimes(6, "ttlSecondsAfterFinished: 2")}
	if w.indexed {
		w.spec = append(w.spec, "completionMode: Indexed")
	}
	if w.indexed || !g.oneIn(4) {
		w.spec = append(w.spec, fmt.Sprint("completions: ", 2+g.IntN(4)))
	}
}

// template returns the current pod template. As a merge patch it also takes away another version's annotations.
func (g *generator) template(w *workload, asPatch bool) string {
	v := w.current()
	annotations := append([]string{v.health}, w.annotations...)
	for _, other := range []string{neverReady, unpullable} {
		if key, _, _ := strings.Cut(other, ":"); asPatch && other != v.health {
			annotations = append(annotations, key+": null")
		}
	}
	place := play.RackLabel + ": " + v.rack
	if w.kind == daemonSet {
		place = daemonLabel + `: "on"`
	}
	spec := append([]string{"nodeSelector: " + flow(play.IsolationLabel+": "+g.name, place), `containers: [{name: app, image: "` + v.image + `"}]`}, w.podSpec...)
	template := "template: " + flow("metadata: "+flow("labels: {app: "+w.name+"}", "annotations: "+flow(annotations...)), "spec: "+flow(spec...))
	if w.kind == cronJob {
		return "jobTemplate: {metadata: {labels: {app: " + w.name + "}}, spec: {backoffLimit: 0, " + template + "}}"
	}
	return template
}

func (g *generator) create(w *workload) {
	apiVersion, spec := "apps/v1", []string{"selector: {matchLabels: {app: " + w.name + "}}", fmt.Sprint("replicas: ", w.replicas)}
	switch w.kind {
	case replicationController:
		apiVersion, spec = "v1", spec[1:]
	case daemonSet:
		spec = spec[:1]
	case job:
		apiVersion, spec = "batch/v1", []string{fmt.Sprint("parallelism: ", w.replicas)}
	case cronJob:
		apiVersion, spec = "batch/v1", nil
	}
	g.manifests++
	w.exists, w.paused = true, false
	g.step("create %d.yaml", g.manifests)
	fmt.Fprintf(&g.files, "-- %d.yaml --\napiVersion: %s\nkind: %s\nmetadata: {name: %s}\nspec:\n", g.manifests, apiVersion, w.kind, w.name)
	for _, entry := range slices.Concat(spec, w.spec, []string{g.template(w, false)}) {
		if entry != "" {
			fmt.Fprintf(&g.files, "  %s\n", entry)
		}
	}
}
