package kubetick

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/logs"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// followPeriod is how often, by the wall clock, a log that is followed is looked at.
// A timer on the cluster's clock would be work to wait for, and looking must change nothing.
const followPeriod = 50 * time.Millisecond

// Logs returns what kubectl logs would show for the pod of a name: what a container's
// command has echoed by now, or the text of [Log]. With Follow, reading waits for
// someone else to drive time, and ends with the container, the context or Close.
func (c *Cluster) Logs(ctx context.Context, pod string, options corev1.PodLogOptions) (io.ReadCloser, error) {
	if err := logs.Validate(pod, &options); err != nil {
		return nil, err
	}
	s, lock := &logStream{cluster: c}, c.reading
	if options.Follow {
		lock = c.writing
	}
	var now time.Time
	if err := lock(func() (err error) {
		now = c.Now()
		if s.log, err = c.openLog(pod, &options); s.log == nil || !options.Follow {
			return err
		}
		fields, err := selector.ParseFields("metadata.name=" + pod)
		if err == nil {
			s.changes, err = c.server.Watch(ctx, api.Pods, api.Filter{Namespace: c.namespace, Fields: fields}, c.server.Store().Version())
		}
		return err
	}); err != nil {
		return nil, err
	}
	if s.log != nil {
		s.fill(now)
	}
	return s, nil
}

// openLog returns nil for a pod that has no node, whose log is empty.
func (c *Cluster) openLog(name string, options *corev1.PodLogOptions) (*logs.Log, error) {
	entry, err := c.server.Get(api.Pods, c.namespace, name)
	if err != nil {
		return nil, err
	}
	pod := entry.Object.(*corev1.Pod)
	container, err := logs.Container(pod, options.Container)
	if err != nil || pod.Spec.NodeName == "" {
		return nil, err
	}
	node, err := c.server.Get(api.Nodes, "", pod.Spec.NodeName)
	if err != nil {
		return nil, err
	}
	if behavior.IsDown(node.Object.(*corev1.Node)) {
		return nil, apierrors.NewInternalError(fmt.Errorf("the kubelet of node %s does not answer", node.Name))
	}
	run, err := logs.RunOf(pod, container.Name, options.Previous)
	if err != nil {
		return nil, err
	}
	var text *string
	if kubelet := handle.Of(c.runner).Kubelet; kubelet != nil {
		text = kubelet.LogOf(entry, container, run.Restarts, cmp.Or(run.Ended, c.Now()))
	}
	return logs.Open(pod, container, run, text, options, c.Now()), nil
}

// A logStream works out lines as they are read, so it needs no goroutine.
type logStream struct {
	cluster *Cluster
	log     *logs.Log
	// changes has the pod's later states, if the log is followed.
	changes *store.Cursor
	unread  bytes.Buffer
}

func (s *logStream) fill(now time.Time) {
	printed, more := s.log.Next(now)
	if s.unread.Write(printed); !more {
		_ = s.Close()
	}
}

func (s *logStream) Read(into []byte) (int, error) {
	for s.unread.Len() == 0 && s.changes != nil {
		select {
		case <-s.changes.Done():
			return 0, io.EOF
		case <-time.After(followPeriod):
			s.catchUp()
		}
	}
	return s.unread.Read(into)
}

func (s *logStream) catchUp() {
	var now time.Time
	var events []store.Event
	err := s.cluster.reading(func() (err error) {
		now = s.cluster.Now()
		events, err = s.changes.Drain()
		return err
	})
	gone := err != nil
	for i := 0; i < len(events) && !gone; i++ {
		s.log.Observe(events[i].Object.(*corev1.Pod))
		gone = events[i].Type == watch.Deleted
	}
	if gone && s.log.Ended.IsZero() { // Nothing says how long it ran.
		_ = s.Close()
		return
	}
	s.fill(now)
}

func (s *logStream) Close() error {
	if s.changes != nil {
		s.changes.Stop()
	}
	return nil
}
