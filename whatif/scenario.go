package whatif

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/file/manifest"
)

// Limits on a scenario.
const (
	// maxDuration is ten years.
	maxDuration = 3653 * 24 * time.Hour
	// maxVariants bounds the variants of one scenario.
	maxVariants = 100
)

// A Scenario is an experiment. Running it does not change it.
type Scenario struct {
	Name string
	// Seed decides names and every other chance. If nil it is 1, as in a file and for [kubetick.New].
	Seed *uint64
	// Nodes are the cluster's nodes: three of the default shape if there are none, and no Dump.
	Nodes []kubetick.Nodes
	// Dump names the output of kubectl get to start from, as for [kubetick.WithDump].
	Dump []string
	// Saved names a file of [kubetick.Cluster.SaveFile] to start from. It has its own nodes and seed.
	Saved string
	// Options are further options for each cluster. They must not share a clock.
	Options []kubetick.Option
	// Namespace is that of the steps and expectations that name none. It is created if it is missing.
	Namespace string
	// Duration is how long each variant runs.
	Duration time.Duration
	// Threshold is the percentage for [TimeBelowThreshold]; 0 stands for 100.
	Threshold float64
	// EndpointDelay is how long a change to a Service or its endpoints takes to reach the proxies. If nil it is a second.
	EndpointDelay *time.Duration
	// Actions are done in every variant, in order of time and then as they are listed.
	Actions  []Step
	Variants []Variant
	// Expect must hold in every variant.
	Expect []Expectation

	dump *kubetick.Manifest // Dump, where a sweep has read it for all its runs.

	// These come from its file, if it has one.
	place    place
	written  settings
	secrets  secrets
	warnings []string
}

// settings are the fields that a flag or a caller may replace.
type settings struct {
	duration         time.Duration
	namespace, saved string
	dump             []string
	nodes            []kubetick.Nodes
}

// placeOf is where the file has one of the [settings], unless that has been replaced since.
func (s *Scenario) placeOf(setting string) place {
	replaced := map[string]bool{
		"duration": s.Duration != s.written.duration, "namespace": s.Namespace != s.written.namespace, "saved": s.Saved != s.written.saved,
		"dump": !slices.Equal(s.Dump, s.written.dump), "nodes": !reflect.DeepEqual(s.Nodes, s.written.nodes),
	}
	if replaced[setting] {
		return place{}
	}
	return s.place.field(setting)
}

// A Step is an action at a time after the scenario's start.
type Step struct {
	At        time.Duration
	Action    Action
	Namespace string

	place place
}

// At returns a step.
func At(at time.Duration, action Action) Step { return Step{At: at, Action: action} }

// A Variant is one of the futures to compare: the scenario with more actions and expectations.
type Variant struct {
	Name    string
	Actions []Step
	Expect  []Expectation
	// Nodes, if there are any, stand in place of the scenario's.
	Nodes []kubetick.Nodes
	// Whole makes Actions and Expect stand in place of the scenario's too. A variant
	// that is whole or has nodes shares no past, and is played from the start.
	Whole bool

	place   place
	refusal error // Why it cannot be played with the values that were given.
}

func (v Variant) sharesPast() bool { return !v.Whole && len(v.Nodes) == 0 }

// own returns the scenario that a variant adds to.
func (s Scenario) own(v Variant) *Scenario {
	if len(v.Nodes) > 0 {
		s.Nodes, s.written.nodes = v.Nodes, v.Nodes
	}
	if v.Whole {
		s.Actions, s.Expect = nil, nil
	}
	return &s
}

func (s *Scenario) seed() uint64 { return ptr.Deref(s.Seed, 1) }

// A place is where in a file something was written. It is not set for what was written in Go.
type place struct{ manifest.Value }

func (p place) field(name string) place {
	if !p.IsSet() || !p.Field(name).IsSet() {
		return p
	}
	return place{p.Field(name)}
}

// wrap puts the place before an error, if there is one.
func (p place) wrap(err error) error {
	if err == nil || !p.IsSet() {
		return err
	}
	return fmt.Errorf("%s: %w", p.Place(), err)
}

func (p place) errorf(format string, args ...any) error { return p.wrap(fmt.Errorf(format, args...)) }

// Check reports the first mistake that shows without running the scenario.
func (s *Scenario) Check() error {
	switch {
	case s.Duration <= 0 || s.Duration > maxDuration:
		return s.placeOf("duration").errorf("the duration is %s, and must be positive and at most ten years", shortDuration(s.Duration))
	case s.EndpointDelay != nil && (*s.EndpointDelay < 0 || *s.EndpointDelay > maxEndpointDelay):
		return s.place.field("endpointDelay").wrap(badDelay(*s.EndpointDelay))
	case len(s.Variants) > maxVariants:
		return s.place.field("variants").wrap(tooManyVariants(len(s.Variants)))
	case s.Saved != "" && (len(s.Nodes)+len(s.Dump) > 0 || slices.ContainsFunc(s.Variants, func(v Variant) bool { return len(v.Nodes) > 0 })):
		return s.placeOf("saved").errorf("a saved cluster is whole, and takes no nodes or dump; the action addNodes adds nodes")
	}
	if err := s.checkLists(s.Actions, s.Expect); err != nil {
		return err
	}
	for i, v := range s.Variants {
		if v.Name == "" || slices.ContainsFunc(s.Variants[:i], func(other Variant) bool { return other.Name == v.Name }) {
			return v.place.field("name").errorf("variant %d is named %q, and needs a name of its own", i+1, v.Name)
		}
		if err := s.checkLists(v.Actions, v.Expect); err != nil {
			return err
		}
	}
	return nil
}

func tooManyVariants(n int) error {
	return fmt.Errorf("there are %d variants, and the limit is %d", n, maxVariants)
}

func (s *Scenario) checkLists(steps []Step, expectations []Expectation) error {
	for _, step := range steps {
		if step.Action == nil {
			return fmt.Errorf("the step at %s has no action", shortDuration(step.At))
		}
		if step.At < 0 || step.At > s.Duration {
			return step.place.errorf("%q at %s lies outside the scenario's duration of %s", step.Action, shortDuration(step.At), shortDuration(s.Duration))
		}
	}
	for _, e := range expectations {
		if _, _, err := e.bounds(); err != nil {
			return err
		}
	}
	return nil
}

// variants returns the one that has a name, or all. A scenario without any has one, which has no name.
func (s *Scenario) variants(name string) ([]Variant, error) {
	var names []string
	for _, v := range s.Variants {
		if names = append(names, v.Name); v.Name == name {
			return []Variant{v}, v.refusal
		}
	}
	switch {
	case name != "":
		return nil, fmt.Errorf("there is no variant named %q; the variants are %q", name, names)
	case len(s.Variants) == 0:
		return []Variant{{}}, nil
	}
	for _, v := range s.Variants {
		if v.refusal != nil {
			return nil, v.refusal
		}
	}
	return s.Variants, nil
}

func (s *Scenario) namespace(own string) string {
	return cmp.Or(own, s.Namespace, metav1.NamespaceDefault)
}

// NewCluster returns the cluster that the scenario starts with, before any action.
func (s *Scenario) NewCluster() (c *kubetick.Cluster, err error) {
	options, from := slices.Clone(s.Options), "nodes"
	if len(s.Nodes) > 0 {
		options = append(options, kubetick.WithNodeGroups(s.Nodes...))
	}
	if s.dump != nil {
		options, from = append(options, kubetick.WithDumpManifest(s.dump)), "dump"
	} else if len(s.Dump) > 0 {
		options, from = append(options, kubetick.WithDump(s.Dump...)), "dump"
	}
	if s.Saved != "" {
		c, err = kubetick.LoadFile(s.Saved, options...)
		from = "saved"
	} else {
		c, err = kubetick.New(append(options, kubetick.WithSeed(s.seed()))...)
	}
	if err != nil {
		return nil, s.placeOf(from).wrap(err)
	}
	c = c.In(s.Namespace)
	if _, missing := c.Get("namespace/" + s.namespace("")); missing != nil {
		if _, err := kubetick.Create(c, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.Namespace}}); err != nil {
			return nil, s.placeOf("namespace").wrap(err)
		}
	}
	return c, nil
}

var errNoScenario = errors.New("there is no scenario")
