// Package handle declares what the floors above may ask of the built-in loops, which are private to package controllers.
package handle

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
	"github.com/kubetick/kubetick/store"
)

// The names of those loops.
const (
	KubeletName    = "kubelet"
	DrainerName    = "drain"
	AutoscalerName = "autoscaler"
)

// A Kubelet holds the rules by which containers behave.
type Kubelet interface {
	AwaitedVolume(pod store.Entry) *VolumeWait
	AddRule(behavior.Rule) error
	RulesFor(*corev1.Pod) []*behavior.Rule
	TruthOf(pod store.Entry) Truth
	// FollowTruth calls a function whenever a pod's truth may have changed. A fork calls none.
	FollowTruth(func(pod store.ID, truth Truth))
	LogOf(pod store.Entry, container *corev1.Container, restarts int32, end time.Time) *string
	OutOfMemory(pod store.Entry, containers []string)
	Inherit(kinds []string, fails func(pod *store.Ref, how string))
	DumpLacks(*api.Kind) bool
}

// A Drainer does what kubectl drain does.
type Drainer interface {
	Check(nodes []store.Entry, options DrainOptions) error
	Start(nodes []store.Entry, options DrainOptions)
	Pending(node store.ID) bool
	Status(nodes []store.Entry) (controllers.DrainStatus, error)
}

// DrainOptions are the flags of kubectl drain. DaemonSets' pods always stay.
type DrainOptions struct {
	// Force evicts pods that have no controller, and EmptyDir those that have an emptyDir volume.
	Force, EmptyDir bool
	// AtOnce is how many nodes are drained at a time. Below 1 it is 1, as in kubectl.
	AtOnce int
}

// An Autoscaler holds the loads that drive it.
type Autoscaler interface {
	Loads() *metrics.Loads
	// FollowLoads calls a function after each change to a workload's load. A fork calls none.
	FollowLoads(func(workload store.ID))
	SetLoad(*api.Kind, store.Entry, metrics.Load) error
	SetSeries(key string, series metrics.Series)
}

// Loops are those of one runner. One that is switched off is nil.
type Loops struct {
	Kubelet    Kubelet
	Drainer    Drainer
	Autoscaler Autoscaler
}

// Of returns the loops of a runner, which may be nil.
func Of(r *controllers.Runner) (loops Loops) {
	if r != nil {
		loops.Kubelet, _ = r.Loop(KubeletName).(Kubelet)
		loops.Drainer, _ = r.Loop(DrainerName).(Drainer)
		loops.Autoscaler, _ = r.Loop(AutoscalerName).(Autoscaler)
	}
	return loops
}
