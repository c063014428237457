package kubetick

import (
	"fmt"
	"slices"
	"strings"
	"time"

	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/builtin"
	"github.com/kubetick/kubetick/internal/file/dump"
	"github.com/kubetick/kubetick/internal/object/wellknown"
	"github.com/kubetick/kubetick/scheduler"
)

// An Option changes the cluster that [New] makes.
type Option func(*config)

type config struct {
	nodes     []Nodes
	ownNodes  bool
	seed      uint64
	clock     *clock.Clock
	tick      time.Duration
	scheme    *runtime.Scheme
	scheduler scheduler.Profile
	without   []string
	dumps     []func() (*Manifest, error)
	userLoops []namedFactory
	dump      *dump.Dump
	leftOut   []string // The warnings of reading the dumps.
}

// WithNodes gives the cluster n nodes, each with 4 CPUs, 16Gi of memory and room for 110 pods.
func WithNodes(n int) Option {
	if n == 0 {
		return WithNodeGroups()
	}
	return WithNodeGroups(Nodes{Count: n})
}

// WithNodeGroups gives the cluster nodes of the caller's own shapes. Several node options add up.
func WithNodeGroups(groups ...Nodes) Option {
	return func(c *config) { c.nodes, c.ownNodes = append(c.nodes, groups...), true }
}

// WithSeed sets the seed, which decides names, UIDs and every other chance.
func WithSeed(seed uint64) Option { return func(c *config) { c.seed = seed } }

// WithClock makes the cluster follow a clock that the caller shares: advancing it drives the cluster.
func WithClock(shared *clock.Clock) Option { return func(c *config) { c.clock = shared } }

// WithTick sets how far [Cluster.Tick] moves time.
func WithTick(tick time.Duration) Option { return func(c *config) { c.tick = tick } }

// WithScheme lets [Get] and the other generic functions take the Go types of custom resources.
func WithScheme(scheme *runtime.Scheme) Option { return func(c *config) { c.scheme = scheme } }

// WithScheduler replaces the scheduler's default profile.
func WithScheduler(profile scheduler.Profile) Option {
	return func(c *config) { c.scheduler = profile }
}

// WithoutLoops switches off built-in loops, by the names that [BuiltInLoops] lists.
func WithoutLoops(names ...string) Option {
	return func(c *config) { c.without = append(c.without, names...) }
}

type namedFactory struct {
	name    string
	factory func(*Cluster) Loop
}

// WithLoop adds a loop, as [Cluster.AddLoop] does. For [Load] it makes a loop that was saved, which then goes on with its [Loop.State] and its queue.
func WithLoop(name string, factory func(*Cluster) Loop) Option {
	return func(c *config) { c.userLoops = append(c.userLoops, namedFactory{name, factory}) }
}

// BuiltInLoops lists the built-in loops in the order in which they take turns.
func BuiltInLoops() (names []string) {
	for _, loop := range builtin.Loops(scheduler.Profile{}) {
		names = append(names, loop.Name)
	}
	return names
}

func configure(options []Option) (*config, error) {
	c := &config{seed: 1, tick: time.Second}
	if err := c.apply(options); err != nil {
		return nil, err
	}
	if !c.ownNodes {
		c.nodes = []Nodes{{Count: 3}}
	}
	if err := c.readDump(); err != nil {
		return nil, err
	}
	if c.clock == nil {
		c.clock = clock.New()
	}
	if c.tick <= 0 {
		return nil, fmt.Errorf("the tick is %s, and must be positive", c.tick)
	}
	for _, name := range c.without {
		if known := BuiltInLoops(); !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no loop named %q; the loops are %s", name, strings.Join(known, ", "))
		}
	}
	return c, nil
}

func (c *config) apply(options []Option) error {
	for _, option := range options {
		if option == nil {
			return errNilFunction
		}
		option(c)
	}
	return nil
}

// loops returns the built-in loops that are switched on.
func (c *config) loops() []controllers.Definition {
	return slices.DeleteFunc(builtin.Loops(c.scheduler), func(loop controllers.Definition) bool { return slices.Contains(c.without, loop.Name) })
}

// install gives a new cluster its dump, its loops, its nodes and, unless the dump has storage classes, a default one.
func (c *config) install(e *engine) error {
	for _, warning := range c.leftOut {
		e.warn(warning)
	}
	if c.dump != nil {
		if err := c.dump.Load(e.server); err != nil {
			return err
		}
	}
	if err := e.runner.Add(c.loops()...); err != nil {
		return err
	}
	quietly := api.Options{BuiltIn: true}
	for _, group := range c.nodes {
		if _, err := addNodes(e.server, group, quietly); err != nil {
			return err
		}
	}
	if c.dump != nil {
		if e.resume(c.dump); c.dump.Has(api.StorageClasses) {
			return nil
		}
	}
	_, err := e.server.Create(&storagev1.StorageClass{
		ObjectMeta:  metav1.ObjectMeta{Name: dump.DefaultClass, Annotations: map[string]string{wellknown.IsDefaultClass: "true"}},
		Provisioner: dump.Provisioner,
	}, quietly)
	return err
}
