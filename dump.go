package kubetick

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/file/dump"
	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/store"
)

// WithDump starts the cluster from the output of "kubectl get ... -A -o yaml" or "-o json": the
// paths that [Cluster.ApplyFiles] takes. Several dump options add up.
//
// Objects keep their UIDs, owners, placement, times, addresses and status, and the clock starts at the
// dump's own time. The cluster has the dump's nodes, and others only if a node option adds them.
// [Cluster.Warnings] names what the dump lacked and was made up, and what was left out.
func WithDump(paths ...string) Option { return WithDumpFrom(os.Stdin, paths...) }

// WithDumpFrom is [WithDump] with another source for "-".
func WithDumpFrom(stdin io.Reader, paths ...string) Option {
	return withDump(func() (*Manifest, error) { return ReadManifest(stdin, paths...) })
}

// WithDumpYAML is [WithDump] for the text of a dump, in YAML or JSON.
func WithDumpYAML(text []byte) Option {
	return withDump(func() (*Manifest, error) { return ParseManifest(text) })
}

func withDump(read func() (*Manifest, error)) Option {
	return func(c *config) { c.dumps, c.ownNodes = append(c.dumps, read), true }
}

// readDump reads the dump, if there is one, and sets the clock by it.
func (c *config) readDump() (err error) {
	if len(c.dumps) == 0 {
		return nil
	}
	var documents []manifest.Document
	for _, read := range c.dumps {
		more, err := read()
		if err != nil {
			return err
		}
		documents, c.leftOut = append(documents, more.bundle().Documents()...), append(c.leftOut, more.bundle().Warnings()...)
	}
	if len(documents) == 0 {
		return errors.New("no objects in the dump")
	}
	if c.dump, err = dump.Read(documents); err != nil || c.dump.Time.IsZero() {
		return err
	}
	if c.clock == nil {
		c.clock = clock.NewAt(c.dump.Time)
	}
	if now := c.clock.Now(); now.Before(c.dump.Time) {
		return fmt.Errorf("the clock is at %s, before the dump's time of %s", now.Format(time.RFC3339), c.dump.Time.Format(time.RFC3339))
	}
	return nil
}

// resume has the dump's pods go on as they were, and gives the dump's warnings.
func (e *engine) resume(d *dump.Dump) {
	if k := handle.Of(e.runner).Kubelet; k != nil {
		k.Inherit(d.Kinds(), func(pod *store.Ref, how string) {
			d.Note("as in the dump, these pods "+how, pod.Namespace+"/"+pod.Name)
		})
	}
	for _, warning := range d.Warnings() {
		e.warn(warning)
	}
}
