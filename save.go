package kubetick

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/state/private"
)

// Save writes the cluster as it is, between any two steps, for [Load]. That includes its
// Secrets. It refuses a cluster with an admission, a scheduler rule, or a loop that declares no
// [Loop.State], since only a Go function holds those. Like a fork, it leaves out watches,
// traces, checks and users' timers.
func (c *Cluster) Save(to io.Writer) error {
	var fork *engine
	err := c.drive(func() (err error) {
		if len(c.admitters) > 0 {
			return fmt.Errorf("the admission %q is a Go function: save first, and add it after loading", c.admitters[0].name)
		}
		fork, err = c.fork() // A slow writer then holds up nobody else.
		return err
	})
	if err == nil {
		err = fork.save(to, c.namespace)
	}
	if err != nil {
		return fmt.Errorf("cannot save the cluster: %w", err)
	}
	return nil
}

func (e *engine) save(to io.Writer, namespace string) error {
	off := slices.DeleteFunc(BuiltInLoops(), func(name string) bool { return e.runner.Loop(name) != nil })
	d := &saved.Draft{Cluster: saved.Cluster{Now: e.clock.Now(), Tick: e.tick, Namespace: namespace, SwitchedOff: off, Warnings: e.warnings}}
	server, loops := *private.Of(e.server), *private.Of(e.runner)
	if err := cmp.Or(loops.Save(d), server.Save(d)); err != nil {
		return err
	}
	return saved.Encode(to, &d.Cluster, server.Types())
}

// SaveFile is [Cluster.Save] to a file that only its owner may read. The file is replaced whole, or not at all.
// It refuses a file that is neither empty nor a saved cluster.
func (c *Cluster) SaveFile(path string) error {
	return saved.Output.Write(context.Background(), path, c.Save)
}

// Load returns a cluster that [Cluster.Save] wrote, whose future is the same as if it had
// never stopped. It has a clock of its own. The only options that it takes are
// [WithScheme], and [WithLoop] for each of the user's loops that was saved.
func Load(from io.Reader, options ...Option) (*Cluster, error) {
	c, err := load(from, options)
	if err != nil {
		return nil, fmt.Errorf("cannot load the cluster: %w", err)
	}
	return c, nil
}

// LoadFile is [Load] from a file.
func LoadFile(path string, options ...Option) (*Cluster, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	c, err := load(file, options)
	if err != nil {
		return nil, fmt.Errorf("cannot load %s: %w", path, err)
	}
	return c, nil
}

func load(from io.Reader, options []Option) (*Cluster, error) {
	var given config
	if err := given.apply(options); err != nil {
		return nil, err
	}
	loops := given.userLoops
	if given.userLoops = nil; !reflect.DeepEqual(given, config{scheme: given.scheme}) {
		return nil, errors.New("the file decides everything but the scheme and the code of your loops, so WithScheme is the only option beside WithLoop")
	}
	file, err := saved.Decode(from, (*private.Of(api.Empty(nil))).Types())
	if err != nil {
		return nil, err
	}
	own := clock.NewAt(file.Now)
	if !own.Now().Equal(file.Now) || file.Tick <= 0 {
		return nil, saved.Invalid("its time or its tick is out of range")
	}
	e := newEngine(own, api.Empty(own), file.Tick, given.scheme)
	e.warnings, given.without = file.Warnings, file.SwitchedOff
	c, opened := e.open(file.Namespace), &saved.Opened{Cluster: file}
	if err := e.runner.Add(given.loops()...); err != nil {
		return nil, err
	}
	if err := (*private.Of(e.server)).Restore(opened); err != nil {
		return nil, err
	}
	if loops, err = c.resumeLoops(opened, loops); err != nil {
		return nil, err
	}
	if len(file.Queues) > 0 {
		return nil, saved.Invalid("it has work for a loop %q, which it does not run", file.Queues[0].Loop)
	}
	return c, c.addLoops(loops)
}

// resumeLoops resumes the built-in loops and then the user's, in their order, and returns the factories that are left.
// A factory may write, so the loops before it must be ready to hear of that.
func (c *Cluster) resumeLoops(file *saved.Opened, factories []namedFactory) ([]namedFactory, error) {
	runner := *private.Of(c.runner)
	if err := runner.Restore(file); err != nil {
		return nil, err
	}
	for _, loop := range file.UserLoops {
		at := slices.IndexFunc(factories, func(f namedFactory) bool { return f.name == loop.Name && f.factory != nil })
		if at < 0 {
			return nil, fmt.Errorf("it has the loop %q, which is a Go function: pass its factory to Load with WithLoop", loop.Name)
		}
		if err := c.addLoop(&userLoop{name: loop.Name, namespace: loop.Namespace, factory: factories[at].factory, inherited: loop.State}); err != nil {
			return nil, err
		}
		if err := runner.Restore(file); err != nil {
			return nil, err
		}
		factories = slices.Delete(factories, at, at+1)
	}
	return factories, nil
}
