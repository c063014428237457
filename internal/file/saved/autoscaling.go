package saved

import (
	"time"

	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// Autoscaling is the loads, and what each HorizontalPodAutoscaler remembers.
type Autoscaling struct {
	Loads       Loads
	Autoscalers []Autoscaler
	Selectors   []Selection // The pods that each autoscaler has claimed, even one that was deleted at this instant.
	Filled      []store.ID  // The workloads with a load of memory whose replicas have all served at once.

	// A pass sees the cluster as it was when its instant began. While passes are due, these have what has changed since.
	Created     []store.ID
	Replaced    []Object
	Departed    []*store.Ref // Autoscalers.
	LoadsBefore *Loads
}

// An Autoscaler is the history of one HorizontalPodAutoscaler.
type Autoscaler struct {
	ID      store.ID
	Created time.Time // Its passes are counted from then.
	Due     time.Time // Its next pass, or zero while it rests.
	Touched time.Time // When something that it reads last changed.
	// Selector is its target's, as text, and ReliesOn are the workloads and other autoscalers that share its pods.
	Selector string
	ReliesOn []store.ID

	Recommended []Size // The last time that each size was recommended.
	Repeating   bool   // The passes that it skips recommend the last of those again.
	Rescales    []Size // The pods that were added or removed.
	Warnings    []Warning
}

// A Size is a number of replicas at a time.
type Size struct {
	At       time.Time
	Replicas int32
}

// A Warning is an Event that is not given again while it holds.
type Warning struct{ Reason, Text string }

// A Selection is an object's selector.
type Selection struct {
	ID        store.ID
	Namespace string
	Selector  selector.Selector
}

// Loads is every source of metrics other than the pods themselves.
type Loads struct {
	Workloads []Workload
	Series    []Series
}

// A Workload bears loads: those of its annotations, and curves that override them.
type Workload struct {
	Selection
	CPU, Memory string
	Curves      []Load
}

// A Load is one metric's total on a workload.
type Load struct {
	Metric, Container string
	Curve             Curve
}

// A Series is a metric of an object, under NAMESPACE/KIND/NAME, or an external one, under NAMESPACE//METRIC.
type Series struct {
	Key    string
	Metric string
	Labels map[string]string
	Curve  Curve
}

// A Curve is a value over time.
type Curve struct {
	Start  time.Time
	Points []Point
	Ramp   bool
	Period time.Duration
}

// A Point is a curve's value, in thousandths, some time after its start.
type Point struct {
	After time.Duration
	Milli float64
}
