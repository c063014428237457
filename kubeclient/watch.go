package kubeclient

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"net/http"
	"slices"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/store"
)

// bookmarkPeriod is how often, by the wall clock, a watch is told how far it has got.
const bookmarkPeriod = time.Minute

// A stream is the body of a watch. It encodes events as they are read, so it needs no goroutine.
type stream struct {
	*call
	*listing
	ctx      context.Context
	stop     context.CancelFunc
	cursor   *store.Cursor
	deadline time.Time // Zero if there is none.
	nextMark time.Time

	events      []store.Event
	encoded     bytes.Buffer
	sentColumns bool
	early       bool // The watch is to start from a version that is still to come.
	ended       bool // Nothing follows the events.
}

func (c *call) watch(l *listing) error {
	if err := c.negotiate(c.kind.New(), asTable, asMetadata); err != nil {
		return err
	}
	if c.format.media == mediaYAML {
		c.format.media = mediaJSON
		return notAcceptable()
	}
	s := &stream{call: c, listing: l, nextMark: time.Now().Add(bookmarkPeriod)}
	if seconds := ptr.Deref(l.TimeoutSeconds, 0); seconds > 0 {
		s.deadline = time.Now().Add(time.Duration(min(seconds, math.MaxInt32)) * time.Second)
	}
	s.ctx, s.stop = context.WithCancel(c.r.Context())
	// As in Kubernetes, a version that is out of reach is reported inside the watch.
	if err := access.Write(c.cluster, s.open); apierrors.IsResourceExpired(err) || apierrors.IsTimeout(err) {
		s.endWith(err)
	} else if err != nil {
		s.stop()
		return err
	}
	media := c.format.media
	if media == mediaProtobuf {
		media += ";stream=watch"
	}
	c.begin(http.StatusOK, media)
	if direct, ok := c.w.(*response); ok {
		direct.stream = s
	} else {
		s.pour(c.w)
	}
	return nil
}

func (s *stream) open(server *api.Server) (err error) {
	now, after := server.Store().Version(), s.version
	switch {
	case ptr.Deref(s.SendInitialEvents, false):
		after, err = 0, checkReached(server, after)
	case after > now:
		after, s.early = now, true
	case s.SendInitialEvents == nil:
	case after == 0:
		after = now
	}
	if err != nil {
		return err
	}
	if s.cursor, err = server.Watch(s.ctx, s.kind, s.filter, after); err != nil || !ptr.Deref(s.SendInitialEvents, false) {
		return err
	}
	s.events, err = s.cursor.Drain()
	s.bookmark(now, map[string]string{metav1.InitialEventsAnnotationKey: "true"})
	return err
}

func (s *stream) bookmark(version uint64, annotations map[string]string) {
	if s.AllowWatchBookmarks {
		mark := s.kind.Stored().New()
		mark.SetResourceVersion(strconv.FormatUint(version, 10))
		mark.SetAnnotations(annotations)
		s.events = append(s.events, store.Event{Type: watch.Bookmark, Object: mark})
	}
}

// pour sends the stream down a connection, until either ends.
func (s *stream) pour(w http.ResponseWriter) {
	defer s.stop()
	control, buffer := http.NewResponseController(w), make([]byte, 32<<10)
	for control.Flush() == nil {
		n, err := s.Read(buffer)
		if err == nil {
			_, err = w.Write(buffer[:n])
		}
		if err != nil {
			return
		}
	}
}

func (s *stream) Close() error {
	s.stop()
	return nil
}

func (s *stream) Read(into []byte) (int, error) {
	for s.ctx.Err() == nil && s.encoded.Len() == 0 && len(s.events) == 0 && !s.ended {
		if s.wait(); s.early {
			s.events = slices.DeleteFunc(s.events, func(event store.Event) bool {
				version, _ := parseVersion(event.Object.GetResourceVersion())
				return version <= s.version
			})
		}
	}
	for len(s.events) > 0 && s.encoded.Len() < len(into) {
		next := s.events[0]
		s.events = s.events[1:]
		if err := s.encodeEvent(next); err != nil {
			s.endWith(err)
		}
	}
	if s.ctx.Err() != nil {
		return 0, io.EOF
	}
	return s.encoded.Read(into)
}

// wait blocks until there are events, the stream has ended, or a bookmark is due.
func (s *stream) wait() {
	last, due := !s.deadline.IsZero() && s.deadline.Before(s.nextMark), s.nextMark
	if last {
		due = s.deadline
	}
	cursor, renewed := s.cursor, make(chan renewal, 1)
	timer := time.AfterFunc(time.Until(due), func() { renewed <- s.renew(cursor) })
	var err error
	s.events, err = cursor.Wait()
	// Once the timer is due it is waited for, or a busy watch would put it off for ever.
	if !time.Now().Before(due) || !timer.Stop() {
		r := <-renewed
		s.events, s.cursor, s.nextMark, s.ended = append(s.events, r.unread...), r.cursor, time.Now().Add(bookmarkPeriod), last
		if !apierrors.IsResourceExpired(err) {
			err = r.err
		}
		if err == nil {
			s.bookmark(r.version, nil)
		}
	}
	if apierrors.IsResourceExpired(err) {
		s.endWith(err)
	}
	s.ended = s.ended || err != nil
}

// A renewal is the rest of one cursor's events, which reach up to a version, and another cursor from there on.
type renewal struct {
	unread  []store.Event
	version uint64
	cursor  *store.Cursor
	err     error
}

// renew stops a cursor, which wakes its reader. It fails if the kind is no longer served as it was.
func (s *stream) renew(old *store.Cursor) (r renewal) {
	defer old.Stop()
	r.err = access.Write(s.cluster, func(server *api.Server) (err error) {
		defer old.Stop() // Before the next write, which the new cursor will see.
		if r.unread, err = old.Drain(); err != nil {
			return err
		}
		if kind, _ := server.Kind(s.kind.GroupVersionKind); kind != s.kind {
			return io.EOF
		}
		r.version = server.Store().Version()
		r.cursor, err = server.Watch(s.ctx, s.kind, s.filter, r.version)
		return err
	})
	return r
}

func (s *stream) endWith(err error) {
	s.events, s.ended = nil, true
	_ = s.frame(watch.Error, statusOf(err)) // A Status can always be encoded.
}

func (s *stream) encodeEvent(event store.Event) error {
	if event.Type == watch.Bookmark && s.format.as == asTable {
		return s.frame(event.Type, &metav1.Table{TypeMeta: metaType(asTable), ListMeta: metav1.ListMeta{ResourceVersion: event.Object.GetResourceVersion()}})
	}
	shown, err := s.present(event.Object)
	if err != nil {
		return err
	}
	if table, ok := shown.(*metav1.Table); ok {
		if s.sentColumns {
			table.ColumnDefinitions = nil
		}
		s.sentColumns = true
	}
	return s.frame(event.Type, shown)
}

func (s *stream) frame(eventType watch.EventType, obj runtime.Object) error {
	data, err := s.format.encode(obj)
	if err != nil {
		return err
	}
	if s.format.media != mediaProtobuf {
		fmt.Fprintf(&s.encoded, "{\"type\":%q,\"object\":%s}\n", eventType, data)
		return nil
	}
	if data, err = (&metav1.WatchEvent{Type: string(eventType), Object: runtime.RawExtension{Raw: data}}).Marshal(); err == nil {
		s.encoded.Write(binary.BigEndian.AppendUint32(nil, uint32(len(data))))
		s.encoded.Write(data)
	}
	return err
}
