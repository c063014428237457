package kubetick

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
	"time"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/file/saved"
)

// A preface is what a saved cluster says before its server and its loops, which cannot be made without it.
type preface struct {
	now         time.Time
	tick        time.Duration
	namespace   string
	switchedOff []string
	warnings    []string
}

func (e *engine) parts() []saved.Field {
	return []saved.Field{{Name: "server", Value: e.server}, {Name: "loops", Value: e.runner}}
}

// Save writes the cluster as it is, between any two steps, for [Load]. That includes its
// Secrets. It refuses a cluster with a loop, an admission or a scheduler rule of the
// user's own, since only a Go function holds those. Like a fork, it leaves out watches,
// traces, checks and users' timers.
func (c *Cluster) Save(to io.Writer) error {
	var fork *engine
	err := c.drive(func() error {
		switch {
		case len(c.userLoops) > 0:
			return fmt.Errorf("the loop %q is a Go function: save first, and add it after loading", c.userLoops[0].name)
		case len(c.admitters) > 0:
			return fmt.Errorf("the admission %q is a Go function: save first, and add it after loading", c.admitters[0].name)
		}
		fork = c.fork() // A slow writer then holds up nobody else.
		return nil
	})
	if err == nil {
		off := slices.DeleteFunc(BuiltInLoops(), func(name string) bool { return fork.runner.Loop(name) != nil })
		err = saved.Write(to, api.SavedTypes(), func(w *saved.Writer) {
			w.Put(&preface{fork.clock.Now(), fork.tick, c.namespace, off, fork.warnings})
			w.Fields(fork.parts()...)
		})
	}
	if err != nil {
		return fmt.Errorf("cannot save the cluster: %w", err)
	}
	return nil
}

// SaveFile is [Cluster.Save] to a file that only its owner may read. The file is replaced whole, or not at all.
// It refuses a file that is neither empty nor a saved cluster.
func (c *Cluster) SaveFile(path string) error {
	return saved.Output.Write(context.Background(), path, c.Save)
}

// Load returns a cluster that [Cluster.Save] wrote, whose future is the same as if it had
// never stopped. It has a clock of its own. The only option that it takes is [WithScheme].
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

func load(from io.Reader, options []Option) (c *Cluster, err error) {
	var given config
	if err := given.apply(options); err != nil {
		return nil, err
	}
	if !reflect.DeepEqual(given, config{scheme: given.scheme}) {
		return nil, errors.New("the file decides everything but the scheme, so WithScheme is the only option")
	}
	var p preface
	var e *engine
	err = saved.Read(from, api.SavedTypes(), func(r *saved.Reader) {
		r.Get(&p)
		e = newEngine(clock.NewAt(p.now), 0, p.tick, given.scheme)
		given.without = p.switchedOff
		_ = e.runner.Add(given.loops()...) // Their names differ.
		r.Fields(e.parts()...)
	})
	if err != nil {
		return nil, err
	}
	e.warnings = p.warnings
	return e.open(p.namespace), nil
}
