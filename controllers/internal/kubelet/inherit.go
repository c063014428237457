package kubelet

import (
	"maps"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/store"
)

// patience is how long a container may lag behind what its probes allow before it counts as stuck.
const patience = time.Minute

// An inheritance is what the pods of a dump showed. It never changes after [Kubelet.Inherit], and forks share it.
type inheritance struct {
	// Behaviors are filed under one container of a pod, of its revision, or under an image.
	Behaviors map[string]observedBehavior
	// Addresses are those that the dump's pods had, which no new pod gets.
	Addresses map[string]bool
	// Timings are filed under a workload and the name of a container.
	Timings map[string]timing
	// Kinds are those of which the dump had objects, such as "Deployment.apps".
	Kinds []string
}

// DumpLacks reports whether the cluster came from a dump that had no object of a kind. Stand-ins do not count.
func (k *Kubelet) DumpLacks(kind *api.Kind) bool {
	return len(k.inherited.Kinds) > 0 && !slices.Contains(k.inherited.Kinds, kind.GroupKind().String())
}

// An observedBehavior is how a container was seen to differ from its defaults. Rules and annotations override it.
type observedBehavior struct {
	RunFor                time.Duration // Zero for the default.
	ExitCode              int32
	NeverReady, PullFails bool
}

func (p *pass) behaviorKeys(c *container) (own, revision, image string) {
	container := "/" + c.spec.Name + "/" + c.spec.Image
	own, image = string(p.pod.UID)+container, p.pod.Namespace+"//"+c.spec.Image
	if owner := metav1.GetControllerOfNoCopy(p.pod); owner != nil && owner.Kind != api.Nodes.Kind {
		return own, string(owner.UID) + "/" + p.pod.Labels[appsv1.ControllerRevisionHashLabelKey] + container, image
	}
	return own, own, image
}

func (p *pass) observedOf(c *container) observedBehavior {
	observed := p.k.inherited.Behaviors
	if len(observed) == 0 {
		return observedBehavior{}
	}
	own, revision, image := p.behaviorKeys(c)
	h, known := observed[own]
	if !known {
		h = observed[revision]
	}
	h.PullFails = h.PullFails || observed[image].PullFails
	return h
}

func (c *containerBehavior) follow(h observedBehavior) {
	if h.RunFor != 0 {
		c.runFor, c.exitCode = h.RunFor, h.ExitCode
	}
	if h.NeverReady {
		c.readyAfter = never
	}
	if h.PullFails {
		c.pull = pullAbsent
	}
}

// Inherit makes the pods that exist go on as their statuses show, and is called before the first reconcile.
// A container that has outlasted its command keeps running, and one that fails keeps failing. So do
// new pods of its revision, unless one of those was well. New pods take as long as their workload's did.
// The kinds are those that the dump held, and the function hears of each failure.
func (k *Kubelet) Inherit(kinds []string, fails func(pod *store.Ref, how string)) {
	k.inherited.Timings = k.surveyTimings() // What is usual for a workload decides what counts as stuck.
	found := inheritance{Behaviors: map[string]observedBehavior{}, Addresses: map[string]bool{}, Timings: k.inherited.Timings, Kinds: kinds}
	shared, well, loaded := map[string]observedBehavior{}, map[string]bool{}, map[string]bool{}
	for entry := range k.env.Store().Select(store.Query{Collection: api.Pods.Collection}) {
		pod := entry.Object.(*corev1.Pod)
		if found.Addresses[pod.Status.PodIP] = true; pods.Finished(pod) {
			continue
		}
		p := k.begin(&k.scratch, entry.ID, pod)
		p.each(func(c *container) {
			own, revision, image := p.behaviorKeys(c)
			well[revision], well[image] = well[revision] || c.status.Ready, well[image] || c.hasRun()
			if inheritBackOff(c); c.spec.ImagePullPolicy == corev1.PullNever && c.hasRun() {
				loaded[c.spec.Image] = true
			}
			h, failure := p.observe(c)
			if h != (observedBehavior{}) {
				found.Behaviors[own] = h
			}
			switch {
			case h.PullFails:
				shared[image] = h
			case failure != "":
				shared[revision] = h
			case h.RunFor > found.Behaviors[revision].RunFor:
				found.Behaviors[revision] = h
			}
			if failure != "" {
				fails(entry.Ref, failure)
			}
		})
		k.remember(entry.ID, p.lasting())
	}
	for key, h := range shared {
		if !well[key] {
			found.Behaviors[key] = h
		}
	}
	k.inherited = found
	for _, name := range slices.Sorted(maps.Keys(loaded)) { // An image that is never pulled was put on the nodes, and as a rule on all.
		for node := range k.env.Store().Select(store.Query{Collection: api.Nodes.Collection}) {
			k.keepImage(node.Name, k.parseImage(name))
		}
	}
}

func crashing(c *container) bool {
	waiting := c.status.State.Waiting
	return waiting != nil && waiting.Reason == crashLoop && c.status.LastTerminationState.Terminated != nil
}

// inheritBackOff takes every restart to have been part of the present crash loop.
func inheritBackOff(c *container) {
	if crashing(c) {
		c.Crashes = int(c.status.RestartCount) + 1
	}
}

// observe compares a container's status with its behaviour, and says how it fails if it does.
func (p *pass) observe(c *container) (h observedBehavior, failure string) {
	how, state, last := p.behaviorOf(c, c.status.RestartCount), c.status.State, c.status.LastTerminationState.Terminated
	exitedAgain := last != nil && state.Terminated != nil && !p.over(c)
	switch {
	case state.Running != nil:
		return p.observeRun(c, how)
	case crashing(c) || exitedAgain:
		if how.runFor == never || how.exitCode != last.ExitCode {
			return observedBehavior{RunFor: max(last.FinishedAt.Sub(last.StartedAt.Time), time.Second), ExitCode: last.ExitCode}, "keep crashing"
		}
	case state.Waiting != nil && how.pull < pullFails:
		switch state.Waiting.Reason {
		case errImagePull, imagePullBackOff, invalidImageName, errImageNeverPull:
			return observedBehavior{PullFails: true}, "cannot pull an image"
		}
	}
	return observedBehavior{}, ""
}

func (p *pass) observeRun(c *container, how containerBehavior) (h observedBehavior, failure string) {
	age := p.now.Sub(c.status.State.Running.StartedAt.Time)
	if c.role == initial {
		if age > sum(how.runFor, patience) {
			return observedBehavior{RunFor: never}, "wait for an init container"
		}
		return h, ""
	}
	if h.RunFor = p.observeEnd(c, how, age); h.RunFor != 0 {
		h.ExitCode = how.exitCode
	}
	allowed := sum(how.probedReadyAfter, patience)
	if probe := c.spec.ReadinessProbe; probe != nil {
		allowed = sum(allowed, seconds(int64(probe.InitialDelaySeconds)+int64(probe.PeriodSeconds)*int64(probe.SuccessThreshold)))
	}
	if probe := c.spec.StartupProbe; probe != nil {
		allowed = sum(allowed, seconds(int64(probe.InitialDelaySeconds)+int64(probe.PeriodSeconds)*int64(probe.FailureThreshold)))
	}
	if h.NeverReady = !c.status.Ready && c.role != ephemeral && age > allowed && p.pod.DeletionTimestamp == nil; h.NeverReady {
		failure = "stay unready"
	}
	return h, failure
}

// observeEnd returns how long a running container is to last, or zero if its behaviour is believable.
func (p *pass) observeEnd(c *container, how containerBehavior, age time.Duration) time.Duration {
	owner := metav1.GetControllerOfNoCopy(p.pod)
	_, scripted := p.k.commands.Program(p.pod, c.spec)
	switch ofJob := owner != nil && owner.Kind == api.Jobs.Kind; {
	case how.runFor == never, ofJob && age < how.runFor:
		return 0
	case ofJob: // A Job is there to end.
		return sum(age, time.Second)
	case !scripted, age > sum(how.runFor, patience):
		return never
	case how.runFor >= longRun && p.pod.Spec.RestartPolicy == corev1.RestartPolicyAlways: // Such a sleep only keeps a pod up.
		return never
	default:
		return 0
	}
}

// freeIP returns the address of a pod's ID or, if a dump's pod had that, one far from any that an ID will reach soon.
func (k *Kubelet) freeIP(id store.ID) string {
	const far = 1<<20 + 1 // Odd, so it reaches every address.
	for k.inherited.Addresses[podIP(id)] {
		id += far
	}
	return podIP(id)
}
